#include "driver/cache/Opening.h"
#include "support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpulambda {

SearchPath::SearchPath(const TranslatedCommand &Command) {
  std::vector<std::string> System;
  const std::vector<std::string> &Flags = Command.Flags;
  for (size_t I = 0; I < Flags.size(); ++I)
    for (const StringRef Option : {"-I", "-iquote", "-isystem", "-idirafter",
                                   "-isysroot", "--sysroot="}) {
      StringRef Dir = Flags[I];
      if (!Dir.consume_front(Option))
        continue;
      if (Dir.empty() && I + 1 < Flags.size())
        Dir = Flags[I + 1];
      DependsOnDirectory |= !sys::path::is_absolute(Dir);
      (Option == "-I" || Option == "-iquote" ? Project : System)
          .push_back(absolutePath(Dir, Command.Directory));
    }
  // The wrappers of library headers are ours.
  erase_if(Project, [&](const std::string &Dir) {
    return is_contained(System, Dir) || Dir == installedPath("include");
  });
  All = Project;
  append_range(All, System);
  All.emplace_back("/usr/include");
}

namespace {

class OpeningReader {
public:
  OpeningReader(const SearchPath &Dirs, IncludeScanner &Scanner)
      : Dirs(Dirs), Scanner(Scanner) {}

  void include(const std::string &Name, StringRef From) {
    if (HasGpuLibrary && HasCode)
      return;
    const bool IsGpuLibrary = isLibraryHeader(Name);
    const std::string Own = Scanner.locate(
        Name, From,
        IsGpuLibrary ? ArrayRef<std::string>() : ArrayRef(Dirs.Project));
    if (!Own.empty())
      return read(Own);
    if (IsGpuLibrary && !std::exchange(HasGpuLibrary, true))
      HasCode = false;
    if (!HasCode && !is_contained(Headers, Name))
      Headers.push_back(Name);
  }

  void read(const std::string &File) {
    if (!Seen.insert(File).second)
      return;
    const Outline &Lines = Scanner.outlineOf(File);
    bool IsInCode = false;
    for (const Include &Line : Lines.Includes) {
      HasCode |= Line.FollowsCode && !std::exchange(IsInCode, true);
      if (!Line.IsConditional)
        include(Line.Name, sys::path::parent_path(File));
    }
    HasCode |= Lines.HasCode && !IsInCode;
  }

  HeaderList Headers;

private:
  const SearchPath &Dirs;
  IncludeScanner &Scanner;
  StringSet<> Seen;
  bool HasGpuLibrary = false;
  bool HasCode = false;
};

} // namespace

HeaderList openingOf(const TranslatedCommand &Command, const SearchPath &Dirs,
                     IncludeScanner &Scanner) {
  OpeningReader Reader(Dirs, Scanner);
  for (const std::string &Name : Command.ForcedIncludes)
    Reader.include(Name, Command.Directory);
  Reader.read(Command.File);
  return Reader.Headers;
}

} // namespace gpulambda
