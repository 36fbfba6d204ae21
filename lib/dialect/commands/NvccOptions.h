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
  /// Those of -gencode, as __CUDA_ARCH__ spells them: 900 for compute_90.
  std::vector<unsigned> Architectures;
  /// That of the last -arch, as in "sm_90" or "all-major".
  std::string Architecture;
  bool ExtendedLambda = false;
  bool RelaxedConstexpr = false;
  bool RelocatableCode = false;

  /// The values of __CUDA_ARCH_LIST__, for that major version of nvcc.
  std::vector<unsigned> architectureList(unsigned Major) const;
};

/// \p Args is without the program. Options files are relative to \p Directory.
/// With \p IsWrapped, Kokkos's nvcc_wrapper gets them first.
llvm::Expected<NvccCommand> parseNvccCommand(llvm::ArrayRef<std::string> Args,
                                             llvm::StringRef Directory,
                                             bool IsWrapped);

/// Whether \p Arg shows that a command meant for g++ is really run by nvcc.
bool isNvccOnlyOption(llvm::StringRef Arg);

} // namespace gpulambda
