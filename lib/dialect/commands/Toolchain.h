// Finds the headers that a command's compiler would use, without running it.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace gpulambda {

struct CudaToolkit {
  std::string IncludeDir;
  unsigned Major = 0;
  unsigned Minor = 0;
};

/// The folder above that of \p Program, which may be on PATH; empty if it does
/// not exist.
std::string prefixOf(llvm::StringRef Program);

/// The toolkit in \p Root, which may be a prefix that holds headers only.
llvm::Expected<CudaToolkit> toolkitAt(llvm::StringRef Root);

/// The toolkit of \p Compiler, or else the one that this machine offers.
llvm::Expected<CudaToolkit> findToolkit(llvm::StringRef Compiler);

/// The nvcc that Kokkos's wrapper is told to run; empty if none is named.
std::string wrappedNvcc();

/// The folder lib/gcc/TRIPLE/VERSION of \p Compiler, a GCC driver or a folder
/// that holds one. Empty if it has none.
std::string findGccInstallation(llvm::StringRef Compiler);

/// The folder of clang's own headers: this installation's copy, if it has one.
std::string resourceFolder();

/// Fails if headers that every analysis needs are missing.
llvm::Error checkInstallation();

} // namespace gpulambda
