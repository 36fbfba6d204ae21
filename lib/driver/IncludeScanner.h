// Tells which headers a file may include, without preprocessing it.
#pragma once

#include "driver/Translator.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace gpulambda {

class IncludeScanner {
public:
  /// The real paths of the headers that \p Command reaches through the
  /// project's include paths, taking every branch of every conditional.
  llvm::StringSet<> headersOf(const TranslatedCommand &Command);

private:
  /// The names in the #include lines of \p File.
  const std::vector<std::string> &includesOf(const std::string &File);

  llvm::StringMap<std::vector<std::string>> Includes;
};

} // namespace gpulambda
