// How the compilers for GPUs differ in what they accept.
#pragma once

#include "ast/AnalysisOptions.h"
#include "llvm/Support/VersionTuple.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace gpulambda {

/// The value of a macro that is one number.
std::optional<unsigned> macroValue(llvm::StringRef Macro,
                                   clang::Preprocessor &PP);

/// A build without a GPU stands in for one by nvcc. What differs for SYCL goes
/// with its launches, since a file may have others too.
struct Dialect {
  Dialect(clang::Preprocessor &PP, const AnalysisOptions &Options);

  bool IsNvcc;
  /// The runtime's functions have HIP's names.
  bool HasHipRuntime;
  /// A kernel's template arguments must be nameable in a stub, a lambda needs
  /// an annotation and has a placeholder on the host, and the two passes must
  /// agree on these.
  bool HasHostStubs;
  /// nvcc's restrictions on where an extended lambda stands apply.
  bool RestrictsLambdas;
  /// A capture by reference does not compile, as opposed to failing later.
  bool RefusesReferenceCaptures;
  bool AllowsExtendedLambdas;
  bool HasRelaxedConstexpr;
  /// That of nvcc, or the newest if the build does not say.
  llvm::VersionTuple CudaVersion;
};

} // namespace gpulambda
