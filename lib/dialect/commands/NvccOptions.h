// Reads nvcc's command line.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace gpulambda {

/// What of an nvcc command bears on the meaning of the source.
struct NvccCommand {
  /// In GCC's spelling: nvcc's own, and those it hands to the host compiler.
  std::vector<std::string> Flags;
  std::string HostCompiler;
  std::string Language;
  /// As __CUDA_ARCH__ spells them: 900 for sm_90.
  std::vector<unsigned> Architectures;
  bool ExtendedLambda = false;
  bool RelaxedConstexpr = false;
  bool RelocatableCode = false;
};

/// \p Args is without the program. Options files are relative to \p Directory.
llvm::Expected<NvccCommand> parseNvccCommand(llvm::ArrayRef<std::string> Args,
                                             llvm::StringRef Directory);

/// Whether \p Arg shows that a command meant for g++ is really run by nvcc.
bool isNvccOnlyOption(llvm::StringRef Arg);

} // namespace gpulambda
