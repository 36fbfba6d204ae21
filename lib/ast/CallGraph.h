// Which functions each function of one translation unit reaches, in the
// libraries too.
#pragma once

#include "ast/Program.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace gpulambda {

class CallGraph {
public:
  explicit CallGraph(const Program &P);

  enum class Kind : uint8_t {
    Call,
    /// The function is named, and not called.
    Address,
    /// A virtual call may run it.
    Override,
    /// It is the body of a lambda that is made for something else to call.
    Lambda,
  };

  struct Edge {
    const FunctionDecl *Caller = nullptr;
    const Expr *Site = nullptr;
    const FunctionDecl *Callee = nullptr;
    Kind Is = Kind::Call;
  };

  /// Each function that was entered, in that order, and the edge that led to
  /// it.
  using Reached = llvm::MapVector<const FunctionDecl *, Edge>;

  /// Enters the callee of \p Start, and each that \p Follow chooses from there,
  /// depth first. It enters none that \p Seen has already.
  void walk(const Edge &Start, Reached &Seen,
            llvm::function_ref<bool(const Edge &)> Follow);
  Reached walk(const FunctionDecl &Start,
               llvm::function_ref<bool(const Edge &)> Follow);

private:
  ArrayRef<Edge> edgesOf(const FunctionDecl &F);
  void addOverride(const CXXMethodDecl &Base, const CXXMethodDecl &Method);

  const Program &P;
  std::map<const FunctionDecl *, std::vector<Edge>> Edges;
  llvm::DenseMap<const Decl *, SmallVector<const CXXMethodDecl *, 2>> Overrides;
};

} // namespace gpulambda
