#include "Coverage.h"
#include "support/Paths.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace gpulambda {

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

void Coverage::add(const Selection &Selected) {
  Unlisted = Selected.Unlisted.size();
  Foreign = Selected.Foreign.size();
  if (Unlisted)
    Results.Omissions.push_back(
        {Selected.Unlisted.front(), 0,
         "the database lacks " + counted(Unlisted, "CUDA file") + ", such as " +
             Selected.Unlisted.front() + "; name their folder to lint them"});
  std::map<StringRef, std::vector<std::string>> ByExtension;
  for (const std::string &File : Selected.Foreign)
    ByExtension[sys::path::extension(File)].push_back(File);
  for (const auto &[Extension, Files] : ByExtension)
    Results.Omissions.push_back(
        {Files.front(), 0,
         "the database has " +
             counted(Files.size(), ("'" + Extension + "' file").str()) +
             ", such as " + Files.front() + "; that language is not analysed"});
}

/// Whether the folder in which \p Command found \p Header is a system folder.
static bool isInSystemDir(StringRef Header, const TranslatedCommand &Command) {
  StringRef Nearest = sys::path::parent_path(Command.File);
  Nearest = isWithin(Header, Nearest) ? Nearest : "";
  for (const StringRef Dir : Command.IncludeDirs)
    if (Dir.size() > Nearest.size() && isWithin(Header, Dir))
      Nearest = Dir;
  return is_contained(Command.SystemDirs, Nearest);
}

/// Empty if \p J shows the findings in the header.
static std::string whyHidden(const Job &J, bool IsNamed, StringRef ReadAs) {
  if (ReadAs.empty())
    return J.Command.File + " does not reach its #include, or reads it as a "
                            "library's; name a source file that does";
  if (!IsNamed)
    return "";
  if (isInSystemDir(absolutePath(ReadAs), J.Command))
    return J.Command.File + " reads it as a system header, by -isystem";
  // clang-tidy holds a filter against the name as clang has it, which may be
  // relative.
  StringRef Relative = ReadAs;
  Relative.consume_front(J.Command.Directory + "/");
  const auto Matches = [&](const std::optional<std::string> &Filter) {
    const Regex Pattern(Filter.value_or(""));
    return Pattern.match(ReadAs) || Pattern.match(Relative);
  };
  const clang::tidy::ClangTidyOptions &Options = J.Config->Options;
  if (Matches(Options.ExcludeHeaderFilterRegex))
    return "ExcludeHeaderFilterRegex hides its findings";
  return Matches(Options.HeaderFilterRegex)
             ? ""
             : "HeaderFilterRegex hides its findings";
}

void Coverage::addHiddenHeaders(ArrayRef<Job> Jobs) {
  // A file with two commands need show the header in only one.
  std::map<std::string, std::string> Causes;
  for (const Job &J : Jobs)
    for (const auto &[Header, ReadAs] : J.Headers) {
      const std::string Cause =
          J.Result.Gap.empty() ? whyHidden(J, Header.IsNamed, ReadAs) : "";
      if (std::string &Known =
              Causes.try_emplace(Header.Path, Cause).first->second;
          Cause.empty())
        Known.clear();
    }
  for (const auto &[Header, Cause] : Causes)
    if (!Cause.empty())
      Results.Gaps.push_back({Header, Cause});
}

void Coverage::takeOmissions(Sources &Files) {
  std::set<std::pair<std::string, unsigned>> Named;
  erase_if(Results.Findings, [&](const Finding &F) {
    if (!isOmission(F))
      return false;
    const clang::tooling::DiagnosticMessage &M = F.Message;
    if (Named.emplace(M.FilePath, M.FileOffset).second)
      Results.Omissions.push_back(
          {M.FilePath, Files.position(M.FilePath, M.FileOffset).Line,
           M.Message});
    return true;
  });
  Declarations = Named.size();
}

std::string Coverage::summary() const {
  std::string Text;
  const auto Add = [&](size_t Count, StringRef Noun, StringRef Rest) {
    if (Count)
      Text += "; " + counted(Count, Noun) + " " + Rest.str();
  };
  Add(Declarations, "declaration", "not fully analysed");
  Add(Unlisted, "CUDA file", "not in the database");
  Add(Foreign, "file", "in other languages");
  return Text;
}

} // namespace gpulambda
