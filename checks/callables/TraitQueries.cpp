#include "checks/callables/TraitQueries.h"
#include "ast/Types.h"

namespace gpulambda {

bool isStandard(const Decl *D) {
  return llvm::is_contained({"std", "cuda"}, topNamespaceOf(D));
}

std::optional<TraitQuery> questionOf(const NamedDecl *D) {
  if (!isStandard(D))
    return std::nullopt;
  StringRef Name = nameOf(D);
  if (!Name.consume_back("_t"))
    Name.consume_back("_v");
  if (llvm::is_contained({"invoke_result", "result_of", "__invoke_of"}, Name))
    return topNamespaceOf(D) == "cuda" ? TraitQuery::GuardedReturnType
                                       : TraitQuery::ReturnType;
  if (llvm::is_contained({"is_invocable", "is_invocable_r", "invocable",
                          "regular_invocable", "predicate"},
                         Name))
    return TraitQuery::Invocability;
  return std::nullopt;
}

std::optional<bool> valueOf(const Expr &E, const ASTContext &Context) {
  bool Value = false;
  if (E.isValueDependent() || !E.EvaluateAsBooleanCondition(Value, Context))
    return std::nullopt;
  return Value;
}

std::optional<bool> valueOf(const CXXRecordDecl *Trait) {
  const auto Args =
      argumentsOf(findBase(Trait, topNamespaceOf(Trait), "integral_constant"));
  if (Args.size() != 2 || Args[1].getKind() != TemplateArgument::Integral)
    return std::nullopt;
  return Args[1].getAsIntegral().getBoolValue();
}

QualType calledObject(const Expr *E) {
  if (const std::optional<Call> C = asCall(*E))
    return C->Object && C->Callee->getOverloadedOperator() == OO_Call
               ? C->Object->IgnoreParenImpCasts()->getType()
               : QualType();
  const auto *Dependent = dyn_cast<CallExpr>(E);
  if (!Dependent)
    return {};
  const Expr *Object = stripCopies(Dependent->getCallee());
  if (const auto *Inner = dyn_cast<CallExpr>(Object))
    if (const auto *Declval =
            dyn_cast<UnresolvedLookupExpr>(Inner->getCallee());
        Declval && Declval->getName().getAsString() == "declval" &&
        Declval->getNumTemplateArgs() == 1)
      return Declval->getTemplateArgs()[0].getArgument().getAsType();
  return Object->getType();
}

std::optional<TraitQuery> failedQuestion(const Placeholder &Callable,
                                         const Asking &How, const Program &P) {
  const bool IsGuarded = How.Asked == TraitQuery::GuardedReturnType;
  if (!IsGuarded && !How.IsAnswerUsed)
    return std::nullopt;
  bool IsWrong = Callable.isReturnTypeWrong();
  if (IsGuarded && Callable.Lambda)
    IsWrong = !Callable.KeepsReturnType ||
              P.dialect().CudaVersion < llvm::VersionTuple(12, 3);
  else if (How.Asked == TraitQuery::Invocability)
    IsWrong = Callable.Lambda && How.Truth == How.IsObjectConst;
  else if (How.Asked == TraitQuery::Signature)
    IsWrong = IsWrong || Callable.Lambda;
  else if (How.IsObjectConst && Callable.Lambda)
    return TraitQuery::ConstReturnType;
  return IsWrong ? std::optional(How.Asked) : std::nullopt;
}

} // namespace gpulambda
