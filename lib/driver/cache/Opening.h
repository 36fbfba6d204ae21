// The library headers that a file starts with, and that are worth precompiling.
// It is a guess from the text; the parse that relies on it proves it.
#pragma once

#include "driver/commands/IncludeScanner.h"

namespace gpulambda {

/// Names from #include lines.
using HeaderList = std::vector<std::string>;

/// A command's include folders, absolute.
struct SearchPath {
  explicit SearchPath(const TranslatedCommand &Command);

  std::vector<std::string> Project;
  /// The project's, then the system's.
  std::vector<std::string> All;
  /// A path among the flags is relative.
  bool DependsOnDirectory = false;
};

/// In the order of the file, whose own headers it follows. It ends at the first
/// code after a GPU library, or else at the first code.
HeaderList openingOf(const TranslatedCommand &Command, const SearchPath &Dirs,
                     IncludeScanner &Scanner);

} // namespace gpulambda
