// Qualified names, which may have wildcards.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>
#include <vector>

namespace gpulambda {

class NameSet {
public:
  /// A "*" in a part of \p Name stands for any characters.
  void add(llvm::StringRef Name);
  bool empty() const { return Names.empty(); }

  /// Whether some name ends in a part that \p Last fits.
  bool hasEnding(llvm::StringRef Last) const;
  /// The number of a name that fits at least \p Least of \p Parts, which go
  /// from the innermost scope outwards. One without a wildcard at its end wins.
  std::optional<size_t> find(llvm::ArrayRef<llvm::StringRef> Parts,
                             size_t Least = 1) const;

private:
  /// The parts of each, innermost first.
  std::vector<llvm::SmallVector<std::string, 2>> Names;
  llvm::StringMap<llvm::SmallVector<size_t, 1>> ByEnding;
  std::vector<size_t> OpenEnded;
};

template <class T> struct NameMap {
  void add(llvm::StringRef Name, const T &Value) {
    Names.add(Name);
    Values.push_back(Value);
  }

  NameSet Names;
  std::vector<T> Values;
};

} // namespace gpulambda
