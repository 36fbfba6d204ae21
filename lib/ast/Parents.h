// Questions about the statements around a statement.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// \p S and the statements around it, from the inside out.
inline SmallVector<const Stmt *, 16> outwardsFrom(const Stmt &S,
                                                  const Program &P) {
  SmallVector<const Stmt *, 16> All;
  for (const Stmt *Next = &S; Next; Next = P.parentOf(*Next))
    All.push_back(Next);
  return All;
}

inline bool encloses(const Stmt &Outer, const Stmt &S, const Program &P) {
  const Stmt *Next = &S;
  while (Next && Next != &Outer)
    Next = P.parentOf(*Next);
  return Next;
}

/// \p S with all the Wrappers that stand directly around it.
template <class... Wrappers>
const Stmt &withWrappers(const Stmt &S, const Program &P) {
  const Stmt *Whole = &S;
  while (isa_and_nonnull<Wrappers...>(P.parentOf(*Whole)))
    Whole = P.parentOf(*Whole);
  return *Whole;
}

/// The first statement around \p S that is none of the Wrappers; may be null.
template <class... Wrappers>
const Stmt *userOf(const Stmt &S, const Program &P) {
  return P.parentOf(withWrappers<Wrappers...>(S, P));
}

/// The call that \p S is an operand of, within casts and further Wrappers.
template <class... Wrappers>
std::optional<Call> callGiven(const Stmt &S, const Program &P) {
  const Stmt *User = userOf<CastExpr, ParenExpr, Wrappers...>(S, P);
  return User ? asCall(*User) : std::nullopt;
}

inline bool isLoop(const Stmt *S) {
  return isa_and_nonnull<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S);
}

} // namespace gpulambda
