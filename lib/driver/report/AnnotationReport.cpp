#include "driver/report/Reports.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpulambda {

/// Keeps a line end or a delimiter in \p Text from starting another command.
static std::string escape(StringRef Text, StringRef Delimiters = "") {
  std::string Escaped;
  for (const char C : Text)
    if (C == '%' || C == '\r' || C == '\n' || Delimiters.contains(C))
      Escaped += "%" + toHex(StringRef(&C, 1));
    else
      Escaped += C;
  return Escaped;
}

void printAnnotations(const Report &Results, Sources &Files, StringRef Root,
                      raw_ostream &OS) {
  for (const Finding &F : Results.Findings) {
    std::string Text = F.Message.Message;
    for (const clang::tooling::DiagnosticMessage &Note : F.Notes) {
      Text += "\n";
      if (!Note.FilePath.empty())
        Text += relativePath(Note.FilePath, Root) + ":" +
                utostr(Files.position(Note.FilePath, Note.FileOffset).Line) +
                ": ";
      Text += "note: " + Note.Message;
    }
    OS << (F.DiagLevel == Finding::Error ? "::error " : "::warning ");
    if (!F.Message.FilePath.empty()) {
      const Position At =
          Files.position(F.Message.FilePath, F.Message.FileOffset);
      OS << "file=" << escape(relativePath(F.Message.FilePath, Root), ":,")
         << ",line=" << At.Line << ",col=" << At.Column << ",";
    }
    OS << "title=" << escape(F.DiagnosticName, ":,") << "::" << escape(Text)
       << '\n';
  }
  for (const Gap &G : Results.Gaps)
    OS << "::error file=" << escape(relativePath(G.File, Root), ":,")
       << ",title=not analysed::" << escape(G.Cause) << '\n';
}

} // namespace gpulambda
