#include "ast/Mentions.h"
#include <map>

namespace gpulambda {
namespace {

struct MentionIndex {
  explicit MentionIndex(const Program &) {}

  using ByName =
      llvm::DenseMap<const ValueDecl *, SmallVector<const Expr *, 2>>;
  std::map<std::pair<const FunctionDecl *, Lambdas>, ByName> Functions;
};

} // namespace

ArrayRef<const Expr *> mentionsOf(const ValueDecl &Named,
                                  const FunctionDecl &In, const Program &P,
                                  Lambdas Mode) {
  const auto [Entry, IsNew] =
      P.get<MentionIndex>().Functions.try_emplace({&In, Mode});
  MentionIndex::ByName &All = Entry->second;
  if (IsNew)
    forEachEvaluatedStmt(In, Mode, [&](const Stmt &S) {
      if (const ValueDecl *Target = namedBy(S))
        All[Target].push_back(cast<Expr>(&S));
    });
  const auto Found = All.find(&Named);
  return Found == All.end() ? ArrayRef<const Expr *>() : Found->second;
}

} // namespace gpulambda
