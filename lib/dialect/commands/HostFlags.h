// Reads GCC-style command lines by clang's option table.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace gpulambda {

struct HostFlags {
  /// Without inputs, outputs and what clang would refuse.
  std::vector<std::string> Flags;
  /// Those of -I, -iquote, -isystem and -idirafter, as written.
  std::vector<std::string> IncludeDirs;
  /// Those of them that are not for system headers.
  std::vector<std::string> OwnIncludeDirs;
  std::vector<std::string> ForcedIncludes;
  std::string Language;
  std::string CudaPath;
  std::string HipPath;
  bool HasStandard = false;
  bool NamesStandardLibrary = false;
  bool BringsCudaHeaders = false;
  bool IsSycl = false;
};

/// With \p FromClang, keeps what clang was given. Otherwise keeps only what
/// changes the meaning of the source, because clang refuses much of the rest.
llvm::Expected<HostFlags> readHostFlags(llvm::ArrayRef<std::string> Args,
                                        bool FromClang, bool KeepsWarnings);

} // namespace gpulambda
