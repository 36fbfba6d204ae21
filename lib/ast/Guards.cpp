#include "ast/Guards.h"

namespace gpulambda {

static const Expr *conditionOf(const Stmt &S) {
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return If->getCond();
  const auto *Choice = dyn_cast<ConditionalOperator>(&S);
  return Choice ? Choice->getCond() : nullptr;
}

bool isGuarded(const Stmt &S, const Frame *In, const Program &P,
               llvm::function_ref<bool(const Expr &)> Matters) {
  const auto Decides = [&](const Stmt *Branch) {
    return conditionOf(*Branch) && Matters(*conditionOf(*Branch));
  };
  for (const Stmt *Inner = &S; const Stmt *Outer = P.parentOf(*Inner);
       Inner = Outer) {
    // An earlier test may have left the function, or mended what it found.
    const auto *Block = dyn_cast<CompoundStmt>(Outer);
    if (Decides(Outer) ||
        (Block && std::any_of(Block->body_begin(),
                              llvm::find(Block->body(), Inner), Decides)))
      return true;
  }
  return In && In->Site.Site &&
         isGuarded(*In->Site.Site, In->Outer, P, Matters);
}

} // namespace gpulambda
