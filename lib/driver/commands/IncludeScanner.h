// Tells which headers a file may include, without preprocessing it.
#pragma once

#include "dialect/commands/Translator.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace gpulambda {

struct Include {
  std::string Name;
  /// It stands in a conditional other than the file's include guard.
  bool IsConditional = false;
};

struct Outline {
  std::vector<Include> Includes;

  size_t Bytes = 0;
  /// Including it again does nothing.
  bool IsGuarded = false;
  /// It has __CUDA_ARCH__, or its like in HIP.
  bool NamesArch = false;
};

/// Whether \p Name, from an #include line, is a header of a GPU library.
bool isLibraryHeader(llvm::StringRef Name);

/// Whether the header \p Name is of the C or C++ library, CUDA or a GPU
/// library. Those mean the same in any order among themselves.
bool isOrderFree(llvm::StringRef Name);

class IncludeScanner {
public:
  const Outline &outlineOf(const std::string &File);

  /// The real path of the header \p Name in \p From, or else in the first of
  /// \p Dirs that has it. Empty if none does.
  std::string locate(llvm::StringRef Name, llvm::StringRef From,
                     llvm::ArrayRef<std::string> Dirs);

  /// The real paths of the headers that \p Command reaches through the
  /// project's include paths, taking every branch of every conditional.
  llvm::StringSet<> headersOf(const TranslatedCommand &Command,
                              bool OnlyUnconditional = false);

  /// Whether the file of \p Command or one of those headers tells the passes
  /// apart.
  bool namesArch(const TranslatedCommand &Command);

private:
  const std::string &regularFile(const llvm::Twine &Path);

  llvm::StringMap<Outline> Outlines;
  llvm::StringMap<std::string> RealPaths;
};

} // namespace gpulambda
