// What a precompiled header holds.
#pragma once

#include "clang/Basic/FileEntry.h"
#include "llvm/ADT/StringMap.h"
#include <vector>

namespace gpulambda {

struct HeaderContents {
  /// Stands for the text that includes what nvcc puts before every file.
  static constexpr unsigned Prelude = 0;
  /// Stands for the #include lines that were asked for.
  static constexpr unsigned Requested = 1;

  /// By real path.
  llvm::StringMap<unsigned> Indices;
  /// For each file those that it includes, or would but for their guards.
  std::vector<std::vector<unsigned>> Includes{2};
  /// The requested headers that may depend on their place among the others.
  std::vector<unsigned> Ordered;
  /// A sorted line for each identifier: its name, and the files that use it.
  std::string Names;

  unsigned add(clang::FileEntryRef File);
  std::optional<unsigned> find(clang::FileEntryRef File) const;
  /// The files that spell \p Name, or get it from a macro.
  llvm::SmallVector<unsigned> usersOf(llvm::StringRef Name) const;

  std::string serialise() const;
  static std::optional<HeaderContents> read(llvm::StringRef Path);
};

} // namespace gpulambda
