// What passes between gpu-lambda-tidy and the workers that it starts.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

namespace gpulambda::worker {

/// As the first argument, makes the program act as stock clang-tidy.
inline constexpr llvm::StringLiteral Flag = "--internal-worker";

/// The folder for the files that are named below.
inline constexpr llvm::StringLiteral ScratchOption = "internal-scratch";
/// No other check runs, so only GPU code, and only the project's, matters.
inline constexpr llvm::StringLiteral OnlyOursOption = "internal-only-ours";

/// A second core is idle, and the device pass may be needed.
inline constexpr llvm::StringLiteral SpareCoreOption = "internal-spare-core";

/// The folder of an Overlay. With one, the errors of host-only files count too.
inline constexpr llvm::StringLiteral OverlayOption = "internal-overlay";

/// Lint nothing, but list the library headers that the project includes.
inline constexpr llvm::StringLiteral TraceOption = "internal-trace";
/// Lint nothing, but precompile the #include lines that are its value.
inline constexpr llvm::StringLiteral PrecompileOption = "internal-precompile";
/// The path of the contents list of the precompiled header in use.
inline constexpr llvm::StringLiteral ContentsOption = "internal-contents";
/// The paths of another precompiled header and its list, for the device pass.
inline constexpr llvm::StringLiteral DeviceBinaryOption =
    "internal-device-binary";
inline constexpr llvm::StringLiteral DeviceContentsOption =
    "internal-device-contents";

inline std::string argument(llvm::StringRef Option) {
  return ("--" + Option).str();
}

inline std::string argument(llvm::StringRef Option, llvm::StringRef Value) {
  return ("--" + Option + "=" + Value).str();
}

/// What clang-tidy's own --export-fixes writes.
inline constexpr llvm::StringLiteral ExportedFile = "exported";
inline constexpr llvm::StringLiteral FindingsFile = "findings";
inline constexpr llvm::StringLiteral FactsFile = "facts";
/// Not empty if the file has no GPU code, and is parsed only for its facts.
inline constexpr llvm::StringLiteral HostOnlyFile = "host-only";
inline constexpr llvm::StringLiteral InputsFile = "inputs";
inline constexpr llvm::StringLiteral TraceFile = "trace";
inline constexpr llvm::StringLiteral PrecompiledFile = "precompiled";
inline constexpr llvm::StringLiteral ContentsFile = "contents";
/// Follows the names of those two for the device pass.
inline constexpr llvm::StringLiteral DeviceSuffix = "-device";

/// Beyond clang-tidy's own.
enum Status : uint8_t {
  /// The file was not parsed to its end.
  Incomplete = 3,
  /// The precompiled header might change what the file means.
  HeadersDoNotFit,
  /// The same, but those in the trace file came before the cause.
  FewerHeadersFit,
  LastStatus = FewerHeadersFit
};

} // namespace gpulambda::worker
