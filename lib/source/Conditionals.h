// What the preprocessor's conditionals say about code that this parse does not
// see: that of nvcc's device pass, or of a build for a GPU.
#pragma once

#include "source/ArchDependence.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/StringSet.h"

namespace gpulambda {

class Conditionals {
public:
  Conditionals(Preprocessor &PP, TokenIndex &Text) : PP(PP), Text(Text) {}

  ArchDependence &arch() { return Arch; }

  /// Whether \p Loc is in a branch of a conditional on a GPU or its compiler.
  bool dependsOnBackEnd(SourceLocation Loc);
  /// Whether a conditional on nvcc lies in or around \p Range.
  bool testsNvcc(SourceRange Range);

  /// Whether OpenACC or OpenMP moves some of the code in \p Range to a GPU.
  bool hasOffloadPragma(SourceRange Range);
  /// The first conditional in \p Range that the device may take differently.
  SourceLocation firstPassDifference(SourceRange Range);

  /// The pass that sees \p Loc, by the conditionals on __CUDA_ARCH__ around it.
  CompilationPass passOf(SourceLocation Loc);

  /// Whether the conditional around \p Loc has a branch for the device pass
  /// too.
  bool hasDeviceBranch(SourceLocation Loc);

  /// Whether the device pass may lack \p S, which is in \p F: it is under a
  /// conditional within the function that may go another way, or comes from a
  /// macro that may hide it.
  bool mayBeHostOnly(const Stmt &S, const FunctionDecl &F);

  /// Whether \p Name stands in \p Id where the device pass alone may see it.
  bool isNamedForDevice(StringRef Name, FileID Id);

  /// Whether the device pass may see \p D with other annotations.
  bool mayDifferOnDevice(const Decl &D);

private:
  bool isArchMacro(StringRef Name);
  bool isPlainSwitch(StringRef Name);
  /// Whether this parse has taken \p B as the device does.
  bool isSettled(const Branch &B) {
    return Arch.isDevicePass() && Arch.decides(B);
  }

  Preprocessor &PP;
  TokenIndex &Text;
  ArchDependence Arch{PP, Text};
  std::map<FileID, llvm::StringSet<>> DeviceNames;
  llvm::StringMap<bool> ArchMacros;
};

} // namespace gpulambda
