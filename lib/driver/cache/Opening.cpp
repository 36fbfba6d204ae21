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
  OpeningReader(const SearchPath &Dirs, IncludeScanner &Scanner,
                bool TakesConditional)
      : Dirs(Dirs), Scanner(Scanner), TakesConditional(TakesConditional) {}

  HeaderList readAll(const TranslatedCommand &Command) {
    for (const std::string &Name : Command.ForcedIncludes)
      include(Name, Command.Directory);
    read(Command.File);
    return Headers;
  }

private:
  void include(const std::string &Name, StringRef From) {
    const std::string Own =
        Scanner.locate(Name, From,
                       isLibraryHeader(Name) ? ArrayRef<std::string>()
                                             : ArrayRef(Dirs.Project));
    if (!Own.empty())
      read(Own);
    else if (!is_contained(Headers, Name))
      Headers.push_back(Name);
  }

  void read(const std::string &File) {
    if (Seen.insert(File).second)
      for (const Include &Line : Scanner.outlineOf(File).Includes)
        if (TakesConditional || !Line.IsConditional)
          include(Line.Name, sys::path::parent_path(File));
  }

  const SearchPath &Dirs;
  IncludeScanner &Scanner;
  const bool TakesConditional;
  StringSet<> Seen;
  HeaderList Headers;
};

} // namespace

IncludeLines libraryIncludesOf(const TranslatedCommand &Command,
                               const SearchPath &Dirs,
                               IncludeScanner &Scanner) {
  return {OpeningReader(Dirs, Scanner, false).readAll(Command),
          OpeningReader(Dirs, Scanner, true).readAll(Command)};
}

} // namespace gpulambda
