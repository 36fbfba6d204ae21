#include "analysis/flow/Facts.h"
#include <cstring>

namespace gpulambda::flow {

template <class AnyUnit, class Visitor>
static void forEachArray(AnyUnit &U, Visitor Visit) {
  std::apply([&](auto &...Arrays) { (Visit(Arrays), ...); },
             std::tie(U.Functions, U.Blocks, U.Edges, U.Facts, U.Arguments,
                      U.Symbols, U.Overrides, U.Writers, U.SharedMembers,
                      U.PlacedClasses, U.Sites, U.Edits, U.Strings));
}

std::string Unit::serialise() const {
  std::string Bytes;
  auto Write = [&](const auto *Data, size_t Count) {
    Bytes.append(reinterpret_cast<const char *>(Data), Count * sizeof *Data);
  };
  Write(&Notes, 1);
  forEachArray(*this, [&](const auto &Array) {
    const size_t Count = Array.size();
    Write(&Count, 1);
    Write(Array.data(), Count);
  });
  return Bytes;
}

std::vector<Unit> Unit::deserialise(llvm::StringRef Bytes) {
  std::vector<Unit> Units;
  bool IsWhole = true;
  auto Read = [&](auto *Data, size_t Count) {
    const size_t Size = Count * sizeof *Data;
    IsWhole &= Size <= Bytes.size();
    if (!IsWhole || !Size)
      return;
    std::memcpy(Data, Bytes.data(), Size);
    Bytes = Bytes.drop_front(Size);
  };
  while (IsWhole && !Bytes.empty()) {
    Unit &Result = Units.emplace_back();
    Read(&Result.Notes, 1);
    forEachArray(Result, [&](auto &Array) {
      size_t Count = 0;
      Read(&Count, 1);
      Array.resize(std::min(Count, Bytes.size()));
      Read(Array.data(), Count);
    });
  }
  if (!IsWhole)
    Units.clear();
  return Units;
}

} // namespace gpulambda::flow
