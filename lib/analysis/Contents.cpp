// The part of Places that knows what a variable or a field holds.
#include "analysis/Assignments.h"
#include "analysis/Places.h"
#include "ast/Types.h"

namespace gpulambda {

static bool isNull(const Expr &E, ASTContext &Context) {
  if (const auto *List = dyn_cast<InitListExpr>(E.IgnoreImplicit()))
    return List->getNumInits() == 0 ||
           (E.getType()->isPointerType() && isNull(*List->getInit(0), Context));
  return E.isNullPointerConstant(Context, Expr::NPC_ValueDependentIsNotNull);
}

Value Places::contentOf(const VarDecl &Var, Value Initial,
                        const CallFrame &In) {
  const ArrayRef<Assignment> Changes = P.get<Assignments>().to(Var);
  if (Changes.empty())
    return Initial;
  const bool StartsEmpty =
      !isa<ParmVarDecl>(Var) && (!Initial || isNull(*Initial.E, P.context()));
  return StartsEmpty && Changes.size() == 1 && Changes[0].In == In.Function
             ? Value{Changes[0].Value, &In}
             : Value();
}

Value Places::initialContentOf(const Place &Object, const FieldDecl &Field) {
  const Value Source = sourceOf(Object.Content);
  const CXXRecordDecl *Class = Source ? classOf(Source.E->getType()) : nullptr;
  if (!Class)
    return {};
  const bool IsOwn =
      Class->getCanonicalDecl() == Field.getParent()->getCanonicalDecl();
  auto InBase = [&](const Expr *Init, const CallFrame *In) {
    return initialContentOf({Memory::Unknown, Storage::None, {}, {Init, In}},
                            Field);
  };
  if (const auto *List = dyn_cast<InitListExpr>(Source.E)) {
    const unsigned Bases = Class->getNumBases();
    if (IsOwn && !Class->isUnion() &&
        Bases + Field.getFieldIndex() < List->getNumInits())
      return {List->getInit(Bases + Field.getFieldIndex()), Source.In};
    for (const Expr *Base : List->inits().take_front(Bases))
      if (const Value Found = InBase(Base, Source.In))
        return Found;
    return {};
  }
  const std::optional<Call> C = asCall(*Source.E);
  const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(
      C ? C->Callee->getDefinition() : nullptr);
  if (!Constructor)
    return {};
  const CallFrame &Inner = enter(*C, *Source.In);
  for (const CXXCtorInitializer *Init : Constructor->inits()) {
    if (Init->getMember() == &Field)
      return {Init->getInit(), &Inner};
    if (!Init->isAnyMemberInitializer())
      if (const Value Found = InBase(Init->getInit(), &Inner))
        return Found;
  }
  const ArrayRef<Assignment> Changes = P.get<Assignments>().to(Field);
  return Changes.size() == 1 && Changes[0].In == Constructor
             ? Value{Changes[0].Value, &Inner}
             : Value();
}

Value Places::contentOf(const Place &Object, const FieldDecl &Field) {
  const ArrayRef<Assignment> Changes = P.get<Assignments>().to(Field);
  if (Changes.empty() ||
      (Changes.size() == 1 && isa<CXXConstructorDecl>(Changes[0].In) &&
       Field.getType()->isPointerType() && !Changes[0].Object)) {
    const Value Initial = initialContentOf(Object, Field);
    // A constructor may set it twice.
    return Changes.empty() || Initial.E == Changes[0].Value ? Initial : Value();
  }
  // For "args.data = ...": follow the copies back to a variable that was set
  // so.
  for (Place Copy = Object; Copy.Variable;) {
    SmallVector<const Assignment *, 1> Own;
    for (const Assignment &Change : Changes)
      if (Change.Object == Copy.Variable || !Change.Object ||
          Change.Object->getType()->isReferenceType())
        Own.push_back(&Change);
    if (Own.size() == 1 && Own[0]->Object == Copy.Variable)
      return {Own[0]->Value,
              Copy.Content && Copy.Content.In->Function == Own[0]->In
                  ? Copy.Content.In
                  : &unboundFrame(Own[0]->In)};
    const Expr *From = stripCopies(Copy.Content.E);
    if (!Own.empty() || !From || namedVariable(From) == Copy.Variable)
      return {};
    if (!From->isGLValue())
      return initialContentOf(Copy, Field);
    Copy = placeOf({From, Copy.Content.In});
  }
  return {};
}

} // namespace gpulambda
