#include "checks/callables/Constness.h"
#include "analysis/Launches.h"
#include "ast/ExecutionSpace.h"
#include "ast/Library.h"
#include "clang/AST/ASTLambda.h"
#include <set>

namespace gpulambda {
namespace {

class Follower {
public:
  explicit Follower(const Program &P) : P(P) {}

  /// \p E is the lambda or a name for it.
  void followValue(const Expr &E, bool IsConst) {
    if (const VarDecl *Var = P.variableInitialisedBy(E))
      return followVariable(*Var, IsConst);
    const Stmt *Operand = &E;
    const Stmt *User = P.parentOf(E);
    while (isa_and_nonnull<Expr>(User) && stripCopies(cast<Expr>(User)) == &E)
      User = P.parentOf(*(Operand = User));
    // The initialiser of a capture; the uses in the body are met by themselves.
    if (!User || isa<LambdaExpr>(User) ||
        (isa<ParenListExpr>(User) &&
         isa_and_nonnull<LambdaExpr>(P.parentOf(*User))))
      return;
    if (isa<CallExpr, RecoveryExpr>(User))
      return followCall(*cast<Expr>(User), Operand, IsConst);
    followIntoObject(*User, Operand);
    Result.Escapes |= !isa<UnaryExprOrTypeTraitExpr>(User);
  }

  Handling Result;

private:
  void noteConstCall(SourceLocation Loc, const NamedDecl *Caller) {
    if (Result.ConstCall.isInvalid()) {
      Result.ConstCall = Loc;
      Result.ConstCaller = Caller;
    }
  }

  void followVariable(const VarDecl &Var, bool WasConst) {
    const bool IsConst =
        Var.getType().getNonReferenceType().isConstQualified() ||
        (WasConst && Var.getType()->isReferenceType());
    const FunctionDecl *Owner = enclosingFunction(Var);
    if (!Owner || !Owner->hasBody()) {
      Result.Escapes = true;
      return;
    }
    if (Seen.insert({&Var, IsConst}).second)
      followUses(Owner->getBody(), Var, IsConst);
  }

  void followUses(const Stmt *Body, const VarDecl &Var, bool IsConst) {
    forEachStmt(Body, Lambdas::Skip, [&](const Stmt &S) {
      if (const auto *Ref = dyn_cast<DeclRefExpr>(&S)) {
        if (Ref->getDecl() == &Var)
          followValue(*Ref, IsConst);
      } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
        const bool IsCopied = isCopiedBy(*Lambda, Var);
        bool IsUsed = false;
        forEachStmt(Lambda->getBody(), Lambdas::Enter, [&](const Stmt &Inner) {
          const auto *Use = dyn_cast<DeclRefExpr>(&Inner);
          IsUsed |= Use && Use->getDecl() == &Var;
        });
        if (!IsUsed)
          return;
        // A copy of a const variable stays const, even in a mutable lambda.
        followUses(Lambda->getBody(), Var,
                   IsConst || (IsCopied && !Lambda->isMutable()));
        Result.IsLaunched |= isExtendedLambda(*Lambda->getLambdaClass());
      }
    });
  }

  void followCall(const Expr &C, const Stmt *Operand, bool IsConst) {
    const std::optional<Call> Known = asCall(C);
    if (*C.child_begin() == Operand || (Known && Known->Object == Operand)) {
      if (IsConst)
        noteConstCall(Operand->getBeginLoc(), nullptr);
      return;
    }
    const auto [Candidates, Args] = asLooseCall(C).value_or(LooseCall());
    const size_t Index = llvm::find(Args, Operand) - Args.begin();
    // Of several overloads only one is called, so none proves a const call.
    const Handling Before = Result;
    for (const FunctionDecl *Callee : Candidates)
      followArgument(*Callee, Index, IsConst, C.getExprLoc());
    if (Candidates.empty() || (Candidates.size() > 1 && !Result.ConstCaller &&
                               Result.ConstCall != Before.ConstCall)) {
      Result.ConstCall = Before.ConstCall;
      Result.Escapes = true;
    }
  }

  void followArgument(const FunctionDecl &Callee, size_t Index, bool IsConst,
                      SourceLocation Loc) {
    if (const Library *Lib = libraryOf(Callee); Lib && isLibraryCode(Callee)) {
      const Mutability Rule =
          Lib->MutabilityIn ? Lib->MutabilityIn(Callee) : Mutability::Unknown;
      Result.IsLaunched |= Rule != Mutability::Unknown;
      Result.Escapes |= Rule == Mutability::Unknown;
      if (Rule == Mutability::Const)
        noteConstCall(Loc, &Callee);
      return;
    }
    Result.IsLaunched |= annotationOf(Callee).Kernel;
    const FunctionDecl &Written = writtenForm(Callee);
    if (isLibraryCode(Written) || Index >= Written.getNumParams() ||
        !Written.getParamDecl(Index)
             ->getType()
             .getNonReferenceType()
             ->getAs<TemplateTypeParmType>()) {
      Result.Escapes = true;
      return;
    }
    followVariable(*Written.getParamDecl(Index), IsConst);
  }

  /// For Wrapper<F>{lambda, ...}: follows the member that holds it.
  void followIntoObject(const Stmt &Init, const Stmt *Operand) {
    const auto *List = dyn_cast<InitListExpr>(&Init);
    const auto *Whole =
        List ? dyn_cast_or_null<Expr>(P.parentOf(Init)) : nullptr;
    if (!Whole)
      return;
    const CXXRecordDecl *Class = classOf(Whole->getType());
    if (const auto *Named =
            Whole->getType()->getAs<TemplateSpecializationType>();
        Named && !Class)
      if (const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
              Named->getTemplateName().getAsTemplateDecl()))
        Class = Template->getTemplatedDecl();
    if (Class && Class->getTemplateInstantiationPattern())
      Class = Class->getTemplateInstantiationPattern();
    if (!Class || !Class->hasDefinition() || !Class->isAggregate() ||
        Class->getNumBases() || isLibraryCode(*Class))
      return;
    const size_t Index =
        llvm::find(List->inits(), Operand) - List->inits().begin();
    for (const FieldDecl *Field : Class->fields())
      if (Field->getFieldIndex() == Index && !Field->isMutable())
        for (const CXXMethodDecl *Method : Class->methods())
          forEachStmt(*Method, Lambdas::Enter, [&](const Stmt &S) {
            const auto *Use = dyn_cast<MemberExpr>(&S);
            if (Use && Use->getMemberDecl() == Field &&
                Method->getOverloadedOperator() == OO_Call)
              followValue(*Use, Method->isConst());
          });
  }

  const Program &P;
  std::set<std::pair<const VarDecl *, bool>> Seen;
};

} // namespace

Handling handlingOf(const LambdaExpr &Lambda, const Program &P) {
  Follower F(P);
  F.followValue(Lambda, /*IsConst=*/false);
  F.Result.IsLaunched |=
      llvm::any_of(P.formsOf(Lambda), [&](const LambdaExpr *Form) {
        return !P.get<Launches>().carrying(Form->getLambdaClass()).empty();
      });
  return F.Result;
}

} // namespace gpulambda
