#include "analysis/MemoryCalls.h"
#include "analysis/Assignments.h"
#include "ast/Described.h"
#include "ast/Layout.h"
#include "ast/Types.h"
#include "libraries/Handles.h"
#include "llvm/ADT/StringSwitch.h"

namespace gpulambda {

static bool leadsToVoid(QualType Type) {
  while (Type->isPointerType())
    Type = Type->getPointeeType();
  return Type->isVoidType();
}

const Expr *withoutVoidCasts(const Expr *Pointer) {
  for (Pointer = Pointer->IgnoreParens();
       const auto *Cast = dyn_cast<CastExpr>(Pointer);) {
    if (!leadsToVoid(Cast->getType()) ||
        !Cast->getSubExpr()->getType()->isPointerType())
      break;
    Pointer = Cast->getSubExpr()->IgnoreParens();
  }
  return Pointer;
}

/// Null if the type does not say.
static QualType elementBehind(const Expr &Operand, StringRef Meaning,
                              ASTContext &Context) {
  QualType Type = Operand.getType();
  if (!Meaning.ends_with("symbol") || !Operand.isGLValue())
    Type = Type->getPointeeType();
  if (Meaning == "result" && !Type.isNull())
    Type = Type->getPointeeType();
  return Type.isNull() || Type->isVoidType()
             ? QualType()
             : Context.getBaseElementType(Type).getUnqualifiedType();
}

std::optional<Direction> fixedDirectionOf(const Call &C,
                                          const RuntimeFunction &Known,
                                          const Program &P) {
  const Expr *Kind = Known.argument("kind", C);
  if (!Kind)
    return Known.Way;
  if (const std::optional<int64_t> Way = constantValueOf(*Kind, P.context()))
    return static_cast<Direction>(*Way);
  // A library may say it by the type of the argument.
  return llvm::StringSwitch<std::optional<Direction>>(
             nameOf(classOf(Kind->getType())))
      .Case("HostToDevice", Direction::HostToDevice)
      .Case("DeviceToHost", Direction::DeviceToHost)
      .Case("DeviceToDevice", Direction::DeviceToDevice)
      .Default(Known.Way);
}

const Expr *handleFreedBy(const Call &C, const Program &P) {
  const RuntimeFunction Known = runtimeFunction(*C.Callee, P);
  if (Known.Does != Effect::Frees || C.Args.empty() ||
      !llvm::is_contained({Allocator::Host, Allocator::Cuda, Allocator::Pinned},
                          Known.Family))
    return nullptr;
  const Expr *Given = withoutVoidCasts(C.Args[Known.positionOfFreed(C)]);
  return Given->getType()->isPointerType() &&
                 listing(&Description::OpaqueTypes,
                         Given->getType()->getPointeeType()->getAsTagDecl())
             ? Given
             : nullptr;
}

SmallVector<const Expr *, 2> sizeArgumentsOf(const Call &C,
                                             const RuntimeFunction &Known) {
  SmallVector<const Expr *, 2> Factors;
  for (const StringRef Meaning : {"bytes", "times"})
    if (const Expr *Factor = Known.argument(Meaning, C))
      Factors.push_back(Factor);
  return Factors;
}

/// Whether a GPU's runtime is given one end of \p C elsewhere.
static bool hasGpuBuffer(const Call &C, const RuntimeFunction &Known,
                         const Program &P) {
  return llvm::any_of(std::array{"to", "from"}, [&](StringRef Meaning) {
    const Expr *End = Known.argument(Meaning, C);
    return End && P.get<Assignments>().isGivenToRuntime(*End);
  });
}

std::optional<MemoryCall> asMemoryCall(const Call &C, const Program &P) {
  MemoryCall Result{runtimeFunction(*C.Callee, P)};
  const RuntimeFunction &Known = Result.Known;
  Result.Bytes =
      Known.argument(Known.positionOf("row", C) ? "row" : "bytes", C);
  if (!Result.Bytes || Known.Family == Allocator::Host ||
      (Known.isDoneInPlace() && !hasGpuBuffer(C, Known, P)))
    return std::nullopt;
  Result.Caller = P.callerOf(C);
  Result.Way = fixedDirectionOf(C, Known, P);
  bool Differs = false;
  for (const StringRef Meaning :
       {"result", "to", "to-symbol", "from", "from-symbol"}) {
    const Expr *Given = Known.argument(Meaning, C);
    const Expr *Operand = Given ? withoutVoidCasts(Given) : nullptr;
    const QualType Element =
        Operand ? elementBehind(*Operand, Meaning, P.context()) : QualType();
    if (Element.isNull()) {
      if (const Expr *Pointer =
              Operand && Meaning == "result" ? addressedBy(*Operand) : Operand;
          Pointer && Result.Counted.isNull())
        Result.Counted = P.get<Assignments>().measureOf(*Pointer);
      continue;
    }
    Differs |= !Result.Typed.empty() &&
               !P.context().hasSameType(Element, Result.Element);
    Result.Typed.push_back(Operand);
    Result.Elements.push_back(Element);
    Result.Element = Element;
  }
  // Two types of one size, such as two kinds of complex number, count alike.
  if (!Result.Typed.empty())
    Result.Counted = sizeOf(Result.Elements.front(), P.context()) ==
                             sizeOf(Result.Element, P.context())
                         ? Result.Element
                         : QualType();
  if (Differs)
    Result.Element = {};
  return Result;
}

bool MemoryCall::copiesOnePointer() const {
  const UnaryExprOrTypeTraitExpr *Sizeof = asSizeof(Bytes->IgnoreParenCasts());
  return Typed.size() == 2 && !Element.isNull() && Element->isPointerType() &&
         Sizeof && Sizeof->getTypeOfArgument()->isPointerType();
}

bool MemoryCall::hasOnlyTypedEnds() const {
  return Typed.size() ==
             (StringRef(Known.Parameters).contains("value") ? 1 : 2) &&
         llvm::none_of(Typed, llvm::IsaPred<ExplicitCastExpr>);
}

bool isContainer(QualType Type) {
  return handleOf(Type->getAsCXXRecordDecl()) == Handle::Container;
}

const UnaryExprOrTypeTraitExpr *asSizeof(const Stmt *S) {
  const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(S);
  return Trait && Trait->getKind() == UETT_SizeOf ? Trait : nullptr;
}

QualType elementCountedBy(const Stmt &S) {
  const auto *Ratio = dyn_cast<BinaryOperator>(&S);
  const UnaryExprOrTypeTraitExpr *Unit =
      Ratio && Ratio->getOpcode() == BO_Div
          ? asSizeof(Ratio->getRHS()->IgnoreParenCasts())
          : nullptr;
  return Unit && !Unit->getTypeOfArgument()->isCharType()
             ? Unit->getTypeOfArgument()
             : QualType();
}

const UnaryExprOrTypeTraitExpr *sizeofBehind(const Expr *E) {
  llvm::SmallPtrSet<const VarDecl *, 4> Followed;
  for (SmallVector<const Stmt *> Pending = {E}; !Pending.empty();) {
    const Stmt *S = Pending.pop_back_val();
    if (!S || isa<LambdaExpr>(S) || !elementCountedBy(*S).isNull())
      continue;
    if (const UnaryExprOrTypeTraitExpr *Found = asSizeof(S))
      return Found;
    if (const VarDecl *Var = asVariable(*S); Var && !isa<ParmVarDecl>(Var) &&
                                             Var->getType()->isIntegerType() &&
                                             Followed.insert(Var).second)
      Pending.push_back(Var->getAnyInitializer());
    llvm::append_range(Pending, llvm::reverse(llvm::to_vector(S->children())));
  }
  return nullptr;
}

} // namespace gpulambda
