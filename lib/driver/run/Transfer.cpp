#include "driver/run/Transfer.h"
#include "support/Failure.h"
#include "support/Paths.h"
#include "clang/Tooling/DiagnosticsYaml.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace clang::tooling;

namespace gpulambda {

using Conversion = function_ref<std::string(StringRef)>;

static void convert(DiagnosticMessage &Message, Conversion Path,
                    Conversion Text) {
  if (!Message.FilePath.empty())
    Message.FilePath = Path(Message.FilePath);
  for (FileByteRange &Range : Message.Ranges)
    Range.FilePath = Path(Range.FilePath);
  StringMap<Replacements> Converted;
  for (const auto &File : Message.Fix) {
    const std::string Name = Path(File.getKey());
    for (const Replacement &R : File.getValue())
      cantFail(Converted[Name].add(
          {Name, R.getOffset(), R.getLength(), Text(R.getReplacementText())}));
  }
  Message.Fix = std::move(Converted);
}

static void convert(std::vector<Diagnostic> &Findings, Conversion Path,
                    Conversion Text) {
  for (Diagnostic &F : Findings) {
    convert(F.Message, Path, Text);
    for (DiagnosticMessage &Note : F.Notes)
      convert(Note, Path, Text);
  }
}

std::vector<Diagnostic>
takeFindings(clang::tidy::ClangTidyDiagnosticConsumer &Consumer,
             StringRef Directory) {
  std::vector<Diagnostic> Findings;
  for (clang::tidy::ClangTidyError &Error : Consumer.take()) {
    if (Error.IsWarningAsError)
      Error.DiagLevel = Diagnostic::Error;
    Findings.push_back(Error);
  }
  if (!Directory.empty())
    convert(
        Findings, [&](StringRef Path) { return absolutePath(Path, Directory); },
        [](StringRef Text) { return Text.str(); });
  return Findings;
}

std::string encodeFindings(std::vector<Diagnostic> Findings) {
  convert(
      Findings, [](StringRef Path) { return Path.str(); },
      [](StringRef Text) { return toHex(Text); });
  TranslationUnitDiagnostics Unit{"", std::move(Findings)};
  std::string Yaml;
  raw_string_ostream OS(Yaml);
  yaml::Output Output(OS);
  Output << Unit;
  return Yaml;
}

Expected<std::vector<Diagnostic>>
readFindings(StringRef Yaml, StringRef Directory, bool IsEncoded) {
  TranslationUnitDiagnostics Unit;
  yaml::Input Input(Yaml);
  if (!Yaml.empty())
    Input >> Unit;
  if (Input.error())
    return failure("its findings could not be read back: " +
                   Input.error().message());
  convert(
      Unit.Diagnostics,
      [&](StringRef Path) { return absolutePath(Path, Directory); },
      [&](StringRef Text) { return IsEncoded ? fromHex(Text) : Text.str(); });
  return std::move(Unit.Diagnostics);
}

} // namespace gpulambda
