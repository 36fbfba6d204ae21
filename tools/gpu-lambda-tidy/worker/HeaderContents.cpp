#include "HeaderContents.h"
#include "support/Paths.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace gpulambda {

static std::string identityOf(clang::FileEntryRef File) {
  return asUtf8(realPath(File.getName()));
}

unsigned HeaderContents::add(clang::FileEntryRef File) {
  auto [Entry, IsNew] = Indices.try_emplace(identityOf(File), Includes.size());
  if (IsNew)
    Includes.emplace_back();
  return Entry->second;
}

std::optional<unsigned> HeaderContents::find(clang::FileEntryRef File) const {
  const auto Entry = Indices.find(identityOf(File));
  return Entry == Indices.end() ? std::nullopt : std::optional(Entry->second);
}

SmallVector<unsigned> HeaderContents::usersOf(StringRef Name) const {
  for (StringRef Lines = Names; !Lines.empty();) {
    const size_t Start = Lines.rfind('\n', Lines.size() / 2) + 1;
    const auto [Line, Later] = Lines.substr(Start).split('\n');
    auto [Listed, Numbers] = Line.split(' ');
    if (Listed == Name) {
      SmallVector<unsigned> Files;
      for (unsigned File = 0; !Numbers.consumeInteger(10, File);
           Numbers = Numbers.ltrim())
        Files.push_back(File);
      return Files;
    }
    Lines = Name < Listed ? Lines.take_front(Start) : Later;
  }
  return {};
}

std::string HeaderContents::serialise() const {
  std::vector<std::string> Paths(Includes.size());
  for (const auto &Entry : Indices)
    Paths[Entry.second] = Entry.getKey();
  json::Array Files;
  for (const auto &[Index, Path, Included] : enumerate(Paths, Includes))
    Files.push_back(json::Array{Path, Included, is_contained(Ordered, Index)});
  return formatv("{0}\n", json::Value(std::move(Files))).str() + Names;
}

std::optional<HeaderContents> HeaderContents::read(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return std::nullopt;
  const auto [Graph, Names] = (*Buffer)->getBuffer().split('\n');
  const std::optional<json::Value> Files =
      expectedToOptional(json::parse(Graph));
  if (!Files)
    return std::nullopt;
  HeaderContents Result{{}, {}, {}, Names.str()};
  for (const json::Value &Entry : *Files->getAsArray()) {
    const json::Array &File = *Entry.getAsArray();
    Result.Indices[*File[0].getAsString()] = Result.Includes.size();
    if (*File[2].getAsBoolean())
      Result.Ordered.push_back(Result.Includes.size());
    std::vector<unsigned> &Included = Result.Includes.emplace_back();
    for (const json::Value &Index : *File[1].getAsArray())
      Included.push_back(*Index.getAsUINT64());
  }
  return Result;
}

} // namespace gpulambda
