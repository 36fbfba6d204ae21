#include "edit/Mutations.h"
#include "analysis/Launches.h"
#include "ast/CallGraph.h"
#include "ast/ExecutionSpace.h"
#include "ast/Parents.h"
#include "clang/Analysis/Analyses/ExprMutationAnalyzer.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {

const Stmt &statementOf(const Expr &E, const Program &P) {
  return withWrappers<Expr, DeclStmt, ReturnStmt>(E, P);
}

bool isOnlyRead(const Expr &E, const Program &P) {
  // What a pointer points to may be written; the pointer is then still read.
  if (isReadingCast(P.parentOf(E)))
    return true;
  // The analyser reads all that it is given, for each question.
  const Stmt *Scope = &statementOf(E, P);
  if (const auto *Decls = dyn_cast<DeclStmt>(Scope);
      Decls && P.parentOf(*Decls) &&
      llvm::any_of(Decls->decls(), [](const Decl *D) {
        return isa<VarDecl>(D) &&
               cast<VarDecl>(D)->getType()->isReferenceType();
      }))
    Scope = P.parentOf(*Decls);
  return !ExprMutationAnalyzer(*Scope, P.context()).isMutated(&E);
}

namespace {

/// The members that each function may write, on any object.
class MemberWrites {
public:
  explicit MemberWrites(const Program &P) : P(P) {}

  /// Whether \p S itself may write \p Field, without what it calls.
  bool writes(const Stmt &S, const FieldDecl &Field) const {
    if (const auto *Member = dyn_cast<MemberExpr>(&S))
      return Member->getMemberDecl() == &Field && !isOnlyRead(*Member, P);
    const std::optional<Call> C = asCall(S);
    if (!C || (C->Callee->hasBody() && !C->Callee->isTrivial() &&
               !isLibraryCode(*C->Callee)))
      return false;
    // Unseen code may write any member of an object that it is given.
    const auto Exposes = [&](const Expr *Arg) {
      QualType Type = Arg ? Arg->getType() : QualType();
      if (Arg && Type->isPointerType())
        Type = Type->getPointeeType();
      return Arg && !Type.isConstQualified() &&
             findInHierarchy(classOf(Type), [&](const CXXRecordDecl &Class) {
               return declaresSameEntity(&Class, Field.getParent());
             });
    };
    return Exposes(C->Object) || llvm::any_of(C->Args, Exposes);
  }

  bool mayWrite(const FunctionDecl &Callee, const FieldDecl &Field) {
    const auto [Known, IsNew] = Verdicts.try_emplace({&Callee, &Field}, false);
    if (!IsNew || isLibraryCode(Callee))
      return Known->second;
    const auto Reached =
        P.get<CallGraph>().walk(Callee, [](const CallGraph::Edge &Way) {
          return !isLibraryCode(*Way.Callee);
        });
    bool &Writes = Known->second;
    for (const FunctionDecl *F : llvm::make_first_range(Reached))
      if (!isDeviceOnly(*F))
        forEachStmt(*F, Lambdas::Skip,
                    [&](const Stmt &S) { Writes |= writes(S, Field); });
    return Writes;
  }

private:
  const Program &P;
  std::map<std::pair<const FunctionDecl *, const FieldDecl *>, bool> Verdicts;
};

/// From the statement of \p Lambda to the last that names an object which may
/// hold it.
SmallVector<const Stmt *> lifetimeOf(const LambdaExpr &Lambda,
                                     const Program &P) {
  SmallVector<const Stmt *> Statements = {&statementOf(Lambda, P)};
  llvm::SmallPtrSet<const Decl *, 2> Holders;
  const auto AddHolders = [&](const Stmt *S) {
    if (const auto *Decls = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Decls->decls())
        if (isa<VarDecl>(D) && classOf(cast<VarDecl>(D)->getType()))
          Holders.insert(D);
  };
  AddHolders(Statements.front());
  const auto *Block =
      dyn_cast_or_null<CompoundStmt>(P.parentOf(*Statements.front()));
  if (Holders.empty() || !Block)
    return Statements;
  size_t Needed = 1;
  for (const Stmt *Later : llvm::make_range(
           std::next(llvm::find(Block->body(), Statements.front())),
           Block->body_end())) {
    Statements.push_back(Later);
    if (containsStmt(Later, Lambdas::Enter, [&](const Stmt &S) {
          return isa<DeclRefExpr>(S) &&
                 Holders.contains(cast<DeclRefExpr>(S).getDecl());
        })) {
      Needed = Statements.size();
      AddHolders(Later);
    }
  }
  Statements.resize(Needed);
  return Statements;
}

} // namespace

bool mayChangeBeforeLaunch(const ValueDecl &Copied, const LambdaExpr &Lambda,
                           const Program &P) {
  const SourceManager &SM = P.sources();
  const SmallVector<const Stmt *> Lifetime = lifetimeOf(Lambda, P);
  const SourceRange Span =
      SM.getExpansionRange(SourceRange(Lifetime.front()->getBeginLoc(),
                                       Lifetime.back()->getEndLoc()))
          .getAsRange();
  const Launches &All = P.get<Launches>();
  bool MayChange =
      llvm::any_of(All.carrying(Lambda.getLambdaClass()), [&](const Launch *L) {
        return !Span.fullyContains(SM.getExpansionLoc(
            All.entryOf(*L, Lambda.getLambdaClass()).Site->getBeginLoc()));
      });
  const auto *Field = dyn_cast<FieldDecl>(&Copied);
  MemberWrites &Members = P.get<MemberWrites>();
  const auto Visit = [&](const auto &Self, const Stmt *Root) -> void {
    forEachStmt(Root, Lambdas::Skip, [&](const Stmt &S) {
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      if (const auto *Other = dyn_cast<LambdaExpr>(&S)) {
        if (Other != &Lambda)
          Self(Self, Other->getBody());
      } else if (Field) {
        const std::optional<Call> C = asCall(S);
        MayChange |= Members.writes(S, *Field) ||
                     (C && Members.mayWrite(*C->Callee, *Field));
      } else if (Name && Name->getDecl() == &Copied &&
                 !isa_and_nonnull<LambdaExpr>(P.parentOf(S))) {
        MayChange |= !isOnlyRead(*Name, P);
      }
    });
  };
  for (const Stmt *S : Lifetime)
    Visit(Visit, S);
  return MayChange;
}

} // namespace gpulambda
