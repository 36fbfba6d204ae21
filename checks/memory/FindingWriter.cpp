#include "checks/memory/FindingWriter.h"

namespace gpulambda {

FindingWriter::FindingWriter(SourceManager &Sources, Locator Locate)
    : Locate(std::move(Locate)) {
  Probes.Engine.setSourceManager(&Sources);
}

/// The handler only judges a diagnostic that is in flight.
bool FindingWriter::isSilenced(StringRef Check, flow::Location At) {
  Asked = Check;
  Answer = false;
  Probes.Engine.Report(Locate(At), Probes.Engine.getCustomDiagID(
                                       DiagnosticsEngine::Warning, "probe"));
  return Answer;
}

void FindingWriter::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Probe) {
  SmallVector<tooling::Diagnostic, 0> Unmatched;
  Answer =
      Comments.shouldSuppress(Level, Probe, Asked, Unmatched,
                              /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
}

void FindingWriter::write(const MemoryFinding &Finding,
                          tidy::ClangTidyContext &To) const {
  const SourceManager &Sources = Probes.Engine.getSourceManager();
  llvm::SmallDenseSet<std::pair<FileID, unsigned>> Lines;
  for (auto [Index, R] : llvm::enumerate(Finding.Story)) {
    const auto [File, Offset] = Sources.getDecomposedLoc(Locate(R.At));
    if (!Lines.insert({File, Sources.getLineNumber(File, Offset)}).second &&
        R.IsOptional)
      continue;
    const DiagnosticBuilder Written =
        To.diag(Finding.Check, Locate(R.At), "%0",
                Index ? DiagnosticIDs::Note : DiagnosticIDs::Warning);
    Written << R.Text;
    for (const flow::Edit &E : R.Edits) {
      const SourceLocation Begin = Locate({R.Edited, E.At});
      Written << FixItHint::CreateReplacement(
          CharSourceRange::getCharRange(
              Begin, Begin.getLocWithOffset(static_cast<int>(E.Length))),
          R.Edited->string(E.Text));
    }
  }
}

} // namespace gpulambda
