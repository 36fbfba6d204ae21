// A list of names as text, with a line for each.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace gpulambda {

inline std::vector<std::string> linesOf(llvm::StringRef Text) {
  llvm::SmallVector<llvm::StringRef> Lines;
  Text.split(Lines, '\n');
  return {Lines.begin(), Lines.end() - 1};
}

inline std::string textOf(llvm::ArrayRef<std::string> Lines) {
  std::string Text;
  for (const std::string &Line : Lines)
    Text += Line + '\n';
  return Text;
}

} // namespace gpulambda
