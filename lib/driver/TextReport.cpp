#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "driver/Reports.h"

using namespace llvm;
using namespace clang::tidy;

namespace gpulambda {

static std::vector<ClangTidyError> asTidyErrors(ArrayRef<Finding> Findings) {
  std::vector<ClangTidyError> Errors;
  for (const Finding &F : Findings) {
    const bool IsPromoted =
        F.DiagLevel == Finding::Error &&
        !StringRef(F.DiagnosticName).starts_with("clang-diagnostic-");
    ClangTidyError &Error = Errors.emplace_back(F.DiagnosticName, F.DiagLevel,
                                                F.BuildDirectory, IsPromoted);
    Error.Message = F.Message;
    Error.Notes = F.Notes;
  }
  return Errors;
}

void printText(const Report &Results, std::optional<bool> UseColor) {
  ClangTidyOptions Options;
  Options.UseColor = UseColor;
  ClangTidyContext Context(std::make_unique<DefaultOptionsProvider>(
      ClangTidyGlobalOptions(), Options));
  unsigned Promoted = 0;
  handleErrors(asTidyErrors(Results.Findings), Context, FB_NoFix, Promoted,
               vfs::createPhysicalFileSystem());
}

Error exportFixes(const Report &Results, StringRef MainFile, StringRef Path) {
  return writeToOutput(Path, [&](raw_ostream &OS) {
    exportReplacements(MainFile, asTidyErrors(Results.Findings), OS);
    return Error::success();
  });
}

} // namespace gpulambda
