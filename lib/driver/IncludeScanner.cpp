#include "driver/IncludeScanner.h"
#include "driver/Paths.h"
#include "libraries/HeaderPrefixes.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace scan = clang::dependency_directives_scan;

namespace gpulambda {

const std::vector<std::string> &
IncludeScanner::includesOf(const std::string &File) {
  auto [Entry, IsNew] = Includes.try_emplace(File);
  if (!IsNew)
    return Entry->second;
  auto Buffer = MemoryBuffer::getFile(File);
  if (!Buffer)
    return Entry->second;
  const StringRef Text = (*Buffer)->getBuffer();
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Directives;
  clang::scanSourceForDependencyDirectives(Text, Tokens, Directives);
  for (const scan::Directive &D : Directives)
    if (D.Kind == scan::pp_include && D.Tokens.size() > 2)
      Entry->second.push_back(
          Text.substr(D.Tokens[2].Offset, D.Tokens[2].Length)
              .trim("<>\"")
              .str());
  return Entry->second;
}

StringSet<> IncludeScanner::headersOf(const TranslatedCommand &Command) {
  StringSet<> Headers;
  std::vector<std::string> Pending = {Command.File};
  auto Follow = [&](StringRef Name, StringRef From) {
    if (any_of(LibraryHeaderPrefixes,
               [&](StringRef Prefix) { return Name.starts_with(Prefix); }))
      return;
    std::string Path = absolutePath(Name, From);
    for (const std::string &Dir : Command.IncludeDirs)
      if (!sys::fs::is_regular_file(Path))
        Path = absolutePath(Name, Dir);
    if (sys::fs::is_regular_file(Path) && Headers.insert(realPath(Path)).second)
      Pending.push_back(Path);
  };
  for (const std::string &Name : Command.ForcedIncludes)
    Follow(Name, Command.Directory);
  while (!Pending.empty()) {
    const std::string File = std::move(Pending.back());
    Pending.pop_back();
    for (const std::string &Name : includesOf(File))
      Follow(Name, sys::path::parent_path(File));
  }
  return Headers;
}

} // namespace gpulambda
