#include "driver/report/Findings.h"
#include "support/Choice.h"
#include "support/Paths.h"
#include <map>
#include <set>

using namespace llvm;
using clang::tooling::DiagnosticMessage;

namespace gpulambda {

void demoteFix(Finding &F, StringRef Doubt) {
  if (F.Message.Fix.empty())
    return;
  F.Notes.emplace_back(F.Message).Message = wordChoice(ChoiceAction, Doubt);
  F.Message.Fix.clear();
}

void mergeFindings(std::vector<Finding> &Findings) {
  using Key = std::tuple<std::string, unsigned, std::string, std::string>;
  std::map<Key, Finding> Unique;
  for (Finding &F : Findings) {
    // Our messages name types, which differ between instantiations.
    Key K(realPath(F.Message.FilePath), F.Message.FileOffset, F.DiagnosticName,
          isOurs(F) ? "" : F.Message.Message);
    const bool LacksFix = isOurs(F) && F.Message.Fix.empty();
    Finding &Kept =
        Unique.try_emplace(std::move(K), std::move(F)).first->second;
    if (LacksFix)
      demoteFix(Kept, UnsafeForIncluder);
  }
  Findings.clear();
  for (auto &[K, F] : Unique)
    Findings.push_back(std::move(F));
}

static size_t removeErrorsIf(std::vector<Finding> &Findings,
                             function_ref<bool(const Finding &)> Condition) {
  const size_t Before = Findings.size();
  erase_if(Findings,
           [&](const Finding &F) { return isCompileError(F) && Condition(F); });
  return Before - Findings.size();
}

size_t removeExplainedErrors(std::vector<Finding> &Findings, Sources &Files) {
  auto LineOf = [&](const DiagnosticMessage &M) {
    return std::pair(M.FilePath, Files.position(M.FilePath, M.FileOffset).Line);
  };
  std::set<std::pair<std::string, unsigned>> Explained;
  for (const Finding &F : Findings)
    if (isOurs(F)) {
      Explained.insert(LineOf(F.Message));
      for (const DiagnosticMessage &Note : F.Notes)
        if (!StringRef(Note.Message).starts_with("expanded from"))
          Explained.insert(LineOf(Note));
    }
  auto IsContext = [](const DiagnosticMessage &Note) {
    const StringRef Text = Note.Message;
    return Text.starts_with("in ") || Text.starts_with("while ");
  };
  std::set<std::string> Libraries;
  const size_t Direct = removeErrorsIf(Findings, [&](const Finding &Error) {
    if (Explained.count(LineOf(Error.Message)))
      return true;
    const bool Follows = any_of(Error.Notes, [&](const DiagnosticMessage &N) {
      return IsContext(N) && Explained.count(LineOf(N));
    });
    if (Follows)
      Libraries.insert(Error.Message.FilePath);
    return Follows;
  });
  for (const auto &[Path, Line] : Explained)
    Libraries.erase(Path);
  // clang does not repeat the context for a further error in one instance.
  return Direct + removeErrorsIf(Findings, [&](const Finding &Error) {
           return Libraries.count(Error.Message.FilePath) &&
                  none_of(Error.Notes, IsContext);
         });
}

size_t removeAcceptedErrors(std::vector<Finding> &Findings,
                            const Regex &Accepted) {
  return removeErrorsIf(Findings, [&](const Finding &Error) {
    return Accepted.match(Error.Message.FilePath + ": " +
                          Error.Message.Message);
  });
}

} // namespace gpulambda
