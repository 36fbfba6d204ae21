#include "ast/Dialect.h"
#include "support/Markers.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace gpulambda {

std::optional<unsigned> macroValue(StringRef Macro, Preprocessor &PP) {
  const MacroInfo *Info = PP.getMacroInfo(PP.getIdentifierInfo(Macro));
  unsigned Value = 0;
  if (!Info || Info->getNumTokens() != 1 ||
      !llvm::to_integer(PP.getSpelling(Info->tokens().front()), Value))
    return std::nullopt;
  return Value;
}

Dialect::Dialect(Preprocessor &PP, const AnalysisOptions &Options)
    : IsNvcc(PP.isMacroDefined(NvccMarker)),
      HasHipRuntime(PP.isMacroDefined("HIP_VERSION_MAJOR")),
      HasHostStubs(!PP.getLangOpts().HIP || Options.NvccPortability),
      RestrictsLambdas(PP.getLangOpts().CUDA ? IsNvcc || Options.NvccPortability
                                             : Options.AssumeGpu),
      RefusesReferenceCaptures(IsNvcc || Options.NvccPortability),
      AllowsExtendedLambdas(!IsNvcc ||
                            PP.isMacroDefined("__CUDACC_EXTENDED_LAMBDA__")),
      HasRelaxedConstexpr(!IsNvcc ||
                          PP.isMacroDefined("__CUDACC_RELAXED_CONSTEXPR__")),
      CudaVersion(macroValue("__CUDACC_VER_MAJOR__", PP).value_or(99),
                  macroValue("__CUDACC_VER_MINOR__", PP).value_or(0)) {}

} // namespace gpulambda
