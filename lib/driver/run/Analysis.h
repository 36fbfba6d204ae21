// Analyses one file.
#pragma once

#include "dialect/commands/Translator.h"
#include "driver/run/Settings.h"
#include "driver/run/Subprocess.h"
#include "clang/Tooling/Core/Diagnostic.h"

namespace gpulambda {

using Finding = clang::tooling::Diagnostic;

inline bool isCompileError(const Finding &F) {
  return F.DiagnosticName == "clang-diagnostic-error";
}

/// A worker reports code that it could not analyse as a finding of this name.
inline constexpr llvm::StringLiteral OmissionName = "not-analysed";
inline bool isOmission(const Finding &F) {
  return F.DiagnosticName == OmissionName;
}
/// How its message starts if the host pass did analyse the code.
inline constexpr llvm::StringLiteral OfDevicePass = "the device pass of ";

inline bool isOurs(const Finding &F) { return isOurCheck(F.DiagnosticName); }

inline bool isBadOption(const Finding &F) {
  return F.DiagnosticName == "clang-tidy-config" &&
         llvm::StringRef(F.Message.Message).contains("for option 'gpu-lambda");
}

/// Headers that were parsed ahead. All are paths.
struct PrecompiledHeaders {
  std::string Binary;
  std::string Contents;
  /// Empty if the device pass uses the same.
  std::string DeviceBinary, DeviceContents;
};

/// Those by which a worker uses \p Headers.
std::vector<std::string> argumentsFor(const PrecompiledHeaders &Headers);

struct Analysis {
  /// With absolute paths.
  std::vector<Finding> Findings;
  /// Why the analysis is incomplete; empty if it is not.
  std::string Gap;
  /// What clang-tidy wrote to standard error, such as a profile.
  std::string Log;
  /// What the result depends on, as an InputRecorder gives it.
  std::string Inputs;
  /// For the flow analysis; null unless the file was parsed to its end.
  std::shared_ptr<const llvm::MemoryBuffer> Facts;
  /// Differs if anything does that the result depends on; empty if not known.
  std::string Stamp;
  /// It has no GPU code, so nothing but its facts counts.
  bool IsHostOnly = false;
  bool UsedPrecompiled = false;
  bool UsedOwnHeaders = false;
  /// Those that were planned did not fit.
  bool UsedFewerHeaders = false;
  /// If so, nothing was analysed, as the precompiled headers did not fit.
  std::optional<std::vector<std::string>> HeadersThatMayFit;
};

/// Has a worker act on \p Command, with the further arguments \p Task.
llvm::Expected<WorkerOutput> runOnCommand(const TranslatedCommand &Command,
                                          const Settings &Config,
                                          llvm::ArrayRef<std::string> Task,
                                          const ScratchFolder &Scratch,
                                          Limits Bounds);

/// \p Headers, if any, only save time: where they do not fit, it names fewer,
/// or does without.
/// \p Overlay is the folder of one, or empty.
Analysis analyse(const TranslatedCommand &Command, const Settings &Config,
                 Limits Bounds, const PrecompiledHeaders *Headers,
                 llvm::StringRef Overlay);

} // namespace gpulambda
