#include "driver/commands/Project.h"
#include "driver/commands/Database.h"
#include "support/Failure.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace gpulambda {

Expected<const Project::Entries &> Project::databaseFor(StringRef Folder) {
  std::string Path;
  if (!Options.FixedFlags)
    Path = Options.BuildPath.empty() ? findDatabase(Folder).value_or("")
                                     : Options.BuildPath;
  if (Path.empty() || Databases.count(Path))
    return Databases[Path];
  Expected<std::vector<Entry>> Read = readDatabase(Path);
  if (!Read)
    return Read.takeError();
  Entries &Known = Databases[Path];
  for (Entry &E : *Read) {
    std::string Real = realPath(E.Filename);
    Known.emplace(std::move(Real), std::move(E));
  }
  return Known;
}

const Project::Entry *Project::findIncluder(const Entries &Known,
                                            const std::string &Header) {
  const std::string Real = realPath(Header);
  const Entry *Best = nullptr;
  for (const auto &[File, Candidate] : Known) {
    std::optional<TranslatedCommand> Command =
        expectedToOptional(Commands.translate(Candidate));
    if (!Command || !Scanner.headersOf(*Command).contains(Real))
      continue;
    // Only as CUDA does a shared header show its device code.
    if (Command->IsCuda)
      return &Candidate;
    if (!Best)
      Best = &Candidate;
  }
  return Best;
}

/// A file that the database lacks gets the command of its nearest neighbour.
Project::Entry Project::borrowCommand(const Entries &Known,
                                      const std::string &File) {
  const Entry *Best = isHeader(File) ? findIncluder(Known, File) : nullptr;
  if (!Best) {
    ptrdiff_t Longest = -1;
    const std::string Real = realPath(File);
    for (const auto &[Other, Candidate] : Known) {
      const ptrdiff_t Shared =
          std::mismatch(Real.begin(), Real.end(), Other.begin(), Other.end())
              .first -
          Real.begin();
      if (Shared > Longest && !StringRef(Other).ends_with(".c") &&
          hasCudaExtension(Other) == hasCudaExtension(File)) {
        Best = &Candidate;
        Longest = Shared;
      }
    }
  }
  if (!Best)
    return defaultCommand(
        File, Options.FixedFlags.value_or(std::vector<std::string>()));
  Entry Borrowed = *Best;
  if (hasCudaExtension(Best->Filename) && !hasCudaExtension(File))
    Borrowed.CommandLine.insert(Borrowed.CommandLine.end(), {"-x", "cu"});
  Borrowed.Filename = File;
  return Borrowed;
}

std::vector<Project::Entry> Project::entriesForFile(const Entries &Known,
                                                    const std::string &File) {
  std::vector<Entry> Found;
  for (const auto &[Real, E] : make_range(Known.equal_range(realPath(File))))
    Found.push_back(E);
  if (!Found.empty())
    return Found;
  if (const Entry *Includer =
          isHeader(File) ? findIncluder(Known, File) : nullptr)
    return {*Includer};
  return {borrowCommand(Known, File)};
}

std::vector<Project::Entry>
Project::entriesForFolder(const Entries &Known, const std::string &Folder) {
  std::vector<Entry> Found;
  const std::string Real = realPath(Folder);
  for (const auto &[File, E] : Known)
    if (isWithin(File, Real) || isWithin(E.Filename, Folder))
      Found.push_back(E);
  if (!Found.empty())
    return Found;

  // Without a database only CUDA files say by their name how to parse them.
  const bool IsListed = !Options.BuildPath.empty();
  std::error_code EC;
  for (sys::fs::recursive_directory_iterator I(Folder, EC, false), End;
       !EC && I != End; I.increment(EC)) {
    const std::string &Path = I->path();
    const StringRef Name = sys::path::filename(Path);
    if (Name.starts_with(".") || Name == "CMakeFiles")
      I.no_push();
    else if (IsListed && isHeader(Path))
      if (const Entry *Includer = findIncluder(Known, Path))
        Found.push_back(*Includer);
    if (!IsListed &&
        (Name.ends_with(".cu") || (Options.FixedFlags && isSource(Path))))
      Found.push_back(borrowCommand(Known, Path));
  }
  return Found;
}

Expected<Selection> Project::select(ArrayRef<std::string> Paths) {
  Selection Result;
  std::vector<Entry> Wanted;
  if (Paths.empty()) {
    Expected<const Entries &> Known = databaseFor(absolutePath("."));
    if (!Known)
      return Known.takeError();
    if (Known->empty())
      return failure("there is nothing to lint; name files or folders, or a "
                     "build folder with C++ or CUDA files with -p");
    append_range(Wanted, make_second_range(*Known));
  }
  for (const std::string &Given : Paths) {
    const std::string Path = absolutePath(Given);
    if (!sys::fs::exists(Path)) {
      Result.Gaps.push_back({Path, "no such file or folder"});
      continue;
    }
    const bool IsFolder = sys::fs::is_directory(Path);
    Expected<const Entries &> Known =
        databaseFor(IsFolder ? StringRef(Path) : sys::path::parent_path(Path));
    if (!Known)
      return Known.takeError();
    if (!IsFolder && !isSource(Path) && !isHeader(Path) &&
        !Known->count(realPath(Path))) {
      Result.Gaps.push_back({Path, "it is no C, C++ or CUDA file"});
      continue;
    }
    const std::vector<Entry> Found = IsFolder ? entriesForFolder(*Known, Path)
                                              : entriesForFile(*Known, Path);
    if (Found.empty())
      Result.Gaps.push_back({Path, "the folder holds no file to lint; name "
                                   "the build folder that lists them with -p"});
    append_range(Wanted, Found);
  }

  stable_sort(Wanted, [](const Entry &A, const Entry &B) {
    return A.Filename < B.Filename;
  });
  std::set<std::vector<std::string>> Seen;
  for (const Entry &E : Wanted) {
    if (!sys::fs::exists(E.Filename) || !sys::fs::exists(E.Directory)) {
      Result.Gaps.push_back({E.Filename,
                             "the database lists it, but the file or its build "
                             "folder is gone; configure the project again"});
      continue;
    }
    Expected<TranslatedCommand> Command = Commands.translate(E);
    if (!Command)
      Result.Gaps.push_back({E.Filename, toString(Command.takeError())});
    else if (Seen.insert(Command->entry().CommandLine).second)
      Result.Commands.push_back(std::move(*Command));
  }
  return Result;
}

std::vector<TranslatedCommand> Project::others(const Selection &Selected) {
  std::set<std::string> Named;
  for (const TranslatedCommand &Command : Selected.Commands)
    Named.insert(realPath(Command.File));
  std::vector<TranslatedCommand> Found;
  for (const Entries &Known : make_second_range(Databases))
    for (const auto &[File, E] : Known)
      if (!Named.count(File))
        if (auto Command = expectedToOptional(Commands.translate(E)))
          Found.push_back(std::move(*Command));
  return Found;
}

Expected<TranslatedCommand> Project::commandFor(const std::string &File) {
  Expected<const Entries &> Known = databaseFor(sys::path::parent_path(File));
  if (!Known)
    return Known.takeError();
  auto Listed = Known->find(realPath(File));
  Entry Command =
      Listed == Known->end() ? borrowCommand(*Known, File) : Listed->second;
  Command.Filename = File;
  return Commands.translate(Command);
}

} // namespace gpulambda
