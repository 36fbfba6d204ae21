// The tests that each run of a function passes on its way to a statement.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

struct PathTest {
  /// No conjunction and no negation.
  const Expr *Condition;
  bool Holds;
};

/// "Number < Limit", or "<=".
struct Comparison {
  const Expr *Number, *Limit;
  bool IsStrict;
};

std::optional<Comparison> asComparison(const PathTest &Test);

/// The test of "if (...) return;", which may do more before it jumps; null for
/// any other \p S.
const Expr *testOfExit(const Stmt &S);

class PathTests {
public:
  explicit PathTests(const Program &P) : P(P) {}

  /// Empty if a jump that is not understood may keep a run from \p S.
  std::optional<SmallVector<PathTest>> before(const Stmt &S,
                                              const FunctionDecl &Owner);
  /// Whether a jump may end \p Loop, of the last owner, before its test does.
  bool mayEndEarly(const Stmt &Loop) const { return Ended.contains(&Loop); }

private:
  void readJump(const Stmt &Jump);

  const Program &P;
  const FunctionDecl *Current = nullptr;
  bool HasGoto = false;
  /// A template's instances share a statement such as "break", of which the
  /// program knows only one parent.
  llvm::DenseMap<const Stmt *, const Stmt *> Parents;
  /// For each block, those of its statements that a jump may leave.
  llvm::DenseMap<const Stmt *, SmallVector<const Stmt *, 1>> Exits;
  llvm::DenseSet<const Stmt *> Ended;
};

} // namespace gpulambda
