// The functions of which it is not known whether, or on which side, they run.
#pragma once

#include "ast/Program.h"
#include "llvm/ADT/StringSet.h"

namespace gpulambda {

class DoubtfulFunctions {
public:
  explicit DoubtfulFunctions(const Program &P);

  /// Whether \p F, or the function around it, picks its side as it runs, or is
  /// called only in another build.
  bool contains(const FunctionDecl &F);
  /// Whether \p F is called, but only by code that a build for a GPU may lack.
  bool servesBackEnd(const FunctionDecl *F);

private:
  bool isOfAnotherBuild(const FunctionDecl &F) const;

  const Program &P;
  /// The names that the file uses under an #if.
  llvm::StringSet<> Conditional;
  llvm::DenseMap<const FunctionDecl *, bool> Known, Helpers;
};

/// Whether \p F may be device code in a build for a GPU. For a host compiler
/// __device__ is defined away, and so are a project's macros for it.
bool mayHaveEmptyAnnotation(const FunctionDecl &F, const Program &P);

} // namespace gpulambda
