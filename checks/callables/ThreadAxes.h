// Which parts of threadIdx and blockIdx the expressions of a kernel depend on.
// The parameters of a parallel callable take the place of threadIdx.
#pragma once

#include "ast/Program.h"
#include <bitset>

namespace gpulambda {

/// x, y and z.
using Axes = std::bitset<3>;

class ThreadAxes {
public:
  /// \p Body is a kernel or a call operator.
  ThreadAxes(const FunctionDecl &Body, const Program &P);

  struct Dependence {
    Axes On, OnBlock;
    /// It may differ between threads in further ways, as the result of a call
    /// or the address of a local does.
    bool IsOpen = false;
    bool ReadsElement = false, NamesSharedMemory = false;
  };

  /// \p Code may be null.
  Dependence of(const Stmt *Code) const;
  /// Whether all threads of a block get the same.
  bool isUniform(const Expr &E) const;

  /// All that a local variable is set to, in any order; empty if it also
  /// changes in another way.
  ArrayRef<const Expr *> valuesOf(const VarDecl *Local) const;

  const FunctionDecl &body() const { return Body; }
  const Program &program() const { return P; }

private:
  void readUse(const VarDecl &Var, const Stmt &Name);
  void readVariable(const VarDecl &Var, Dependence &Found) const;

  const FunctionDecl &Body;
  const Program &P;
  /// What each local variable and parameter is made from; null for an argument
  /// or an increment.
  llvm::DenseMap<const VarDecl *, SmallVector<const Expr *, 1>> Values;
  /// Those that only the head of their loop sets.
  llvm::SmallPtrSet<const VarDecl *, 4> Counters;
  /// Those that other code may set.
  llvm::SmallPtrSet<const VarDecl *, 4> Lent;
  /// Those whose next value is made from the last, as by "+=".
  llvm::SmallPtrSet<const VarDecl *, 4> Updated;
};

/// The indices of \p Element, after the array or the view that it is of. Empty
/// if it is no element.
SmallVector<const Expr *, 4> partsOfElement(const Stmt &Element);

} // namespace gpulambda
