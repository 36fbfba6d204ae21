// Which of the project's text depends on __CUDA_ARCH__, or on its like in HIP.
#pragma once

#include "source/TokenIndex.h"
#include "llvm/ADT/StringSet.h"
#include <optional>

namespace gpulambda {

/// Whether the text of one of \p Files has the macro.
bool namesArchMacro(ArrayRef<FileID> Files, const Preprocessor &PP);

/// It leaves out an editor's preamble, which both passes share.
class ArchDependence {
public:
  ArchDependence(const Preprocessor &PP, TokenIndex &Text);

  bool isDevicePass() const;
  /// Whether any of the project's files names the macro.
  bool exists() { return !macros().empty(); }
  /// Whether it has a say in whether \p B is taken.
  bool decides(const Branch &B);
  /// The same for any branch around \p Loc.
  bool isUnderArch(SourceLocation Loc);
  /// Whether the code in \p Range may differ between the passes.
  bool affects(SourceRange Range);

private:
  bool isSharedByPasses(SourceLocation Loc) const;
  /// __CUDA_ARCH__, and the project's macros that follow from it.
  const llvm::StringSet<> &macros();

  const Preprocessor &PP;
  TokenIndex &Text;
  /// Each pass has its own precompiled header for these.
  const std::vector<FileID> Precompiled;
  std::optional<llvm::StringSet<>> Macros;
};

} // namespace gpulambda
