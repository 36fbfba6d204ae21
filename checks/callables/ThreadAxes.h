// Which parts of threadIdx and blockIdx the expressions of a kernel depend on.
#pragma once

#include "checks/callables/Updates.h"
#include <bitset>

namespace gpulambda {

/// x, y and z.
using Axes = std::bitset<3>;

class ThreadAxes {
public:
  ThreadAxes(const FunctionDecl &Kernel, const Program &P);

  struct Dependence {
    Axes On, OnBlock;
    /// It may differ between threads in further ways, as the result of a call
    /// or the address of a local does.
    bool IsOpen = false;
    bool ReadsElement = false, NamesSharedMemory = false;
  };

  /// \p Code may be null.
  Dependence of(const Stmt *Code) const;

  /// The axes along which threads pick \p Element by the bin of a datum.
  Axes binning(const Expr &Element) const;

  /// The axes along which neighbours share \p Element, as in "x[i / width]".
  Axes grouping(const Expr &Element) const;

  /// Whether its guards only bound the threads from above, and test one datum.
  bool isRunByManyThreads(const Update &U) const;
  /// The same, where they may also pick a block's first thread.
  bool isRunByManyBlocks(const Update &U) const;

private:
  bool isUniform(const Expr &E) const;
  bool letManyPass(const Update &U, bool MayPickFirst) const;
  bool picksFirstThread(const Expr &Condition) const;
  bool testsDatum(const Expr &Condition) const;
  Axes binsIn(const Expr &Index) const;
  bool isBoundForMany(const Expr &Limit) const;
  void readUse(const VarDecl &Var, const Stmt &Name);

  const Program &P;
  /// The values of each local variable and parameter, in any order.
  llvm::DenseMap<const VarDecl *, SmallVector<const Stmt *, 1>> Values;
  /// Those that only the head of their loop sets.
  llvm::SmallPtrSet<const VarDecl *, 4> Counters;
  /// Those that other code may set.
  llvm::SmallPtrSet<const VarDecl *, 4> Lent;
};

} // namespace gpulambda
