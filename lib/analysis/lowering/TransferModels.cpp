// The calls of a runtime that copy, fill and send memory.
#include "analysis/ElementCounts.h"
#include "analysis/WrittenSizes.h"
#include "analysis/lowering/Labels.h"
#include "analysis/lowering/RuntimeCall.h"
#include "ast/DroppedStatements.h"
#include "ast/Mentions.h"

namespace gpulambda {

Register RuntimeCall::copy() {
  const flow::Argument To = In.argument(*C.Args[0], C.Values[0], {}),
                       From = In.argument(*C.Args[1], C.Values[1], {});
  In.copy(To.Value, From.Value, To.Extent ? To.Extent : From.Extent,
          C.Values[2]);
  In.access(To.Value);
  return To.Value;
}

void RuntimeCall::noteIfCount() {
  if (Written && copiesCount(*Written, In.P))
    In.use(C.Values[0], siteOf(*C.Args[0]),
           flow::OnEitherSide | flow::GivenCount);
}

Register RuntimeCall::transfer() {
  const flow::Argument To = end("to"), From = end("from");
  const bool IsFill = Known.positionOf("value", C).has_value();
  const Register Bytes = size("bytes");
  if (const flow::Argument Filled = In.argument(
          *C.Args[Known.positionOf("to", C).value_or(0)], To.Value, {});
      IsFill && Filled.IsAddress)
    In.forget(To.Value, Filled.Extent);
  else if (IsFill || Known.positionOf("to-pitch", C))
    In.escape(Filled);
  else
    In.copy(To.Value, From.Value, To.Extent ? To.Extent : From.Extent,
            value("bytes"), flow::OfTransfer);
  const Register Kind = direction();
  const flow::FactFlags Flags =
      (Known.IsAsynchronous ? flow::Asynchronous : 0) |
      (Known.positionOf("to-symbol", C) ? flow::ToSymbol : 0) |
      (Known.positionOf("from-symbol", C) ? flow::FromSymbol : 0) |
      (hasUnsetSource() ? flow::Unset : 0) |
      (Written && copiesCount(*Written, In.P) ? flow::GivenCount : 0);
  In.operate(Op::Transfer,
             {To,
              From,
              {Bytes},
              {Kind},
              {value("stream")},
              {value("to-pitch")},
              {value("from-pitch")}},
             whole(), Flags, unit());
  return success();
}

/// As MPI_IN_PLACE, which has the destination be the source too.
static bool isSpecialAddress(const Expr *Pointer, const ASTContext &Context) {
  return Pointer && Pointer->IgnoreParenCasts()->getType()->isIntegerType() &&
         constantValueOf(*Pointer->IgnoreParenCasts(), Context).value_or(0);
}

Register RuntimeCall::exchange() {
  const flow::FactFlags ToDestination =
      isSpecialAddress(Known.argument("from", C), In.Context)
          ? flow::Reads | flow::Writes
          : flow::Writes;
  LoweredCall Rest = C;
  for (const StringRef Meaning : {"from", "to"}) {
    const std::optional<size_t> Position = Known.positionOf(Meaning, C);
    if (!Position)
      continue;
    const Expr &Arg = *C.Args[*Position];
    const Register Buffer = std::exchange(Rest.Values[*Position], None);
    In.use(Buffer,
           In.Unit.site(Arg.getBeginLoc(), labelOf(&Arg), Role::Message,
                        In.siteOfCall(C)),
           flow::OnEitherSide |
               (Meaning == "from" ? flow::Reads : ToDestination));
    if (Meaning == "to")
      In.forget(Buffer, In.argument(Arg, Buffer, {}).Extent);
  }
  In.callUnseen(Rest);
  if (const auto *Asked = dyn_cast_or_null<ValueDecl>(
          C.Args.size() > 1 ? C.Args[1]->getReferencedDeclOfCallee() : nullptr);
      Asked && tellsOfPageableMemory(*Asked))
    In.store(C.Values[0], In.Context.IntTy, In.constant(0));
  return success();
}

/// Whether it copies a local number that the function has not named before.
bool RuntimeCall::hasUnsetSource() {
  const Expr *From = Known.argument("from", C);
  const Expr *Object = From ? addressedBy(*From) : nullptr;
  const VarDecl *Var = Object ? namedVariable(Object) : nullptr;
  if (!Var || !Var->isLocalVarDecl() || !Var->hasLocalStorage() ||
      Var->hasInit() || lacksInitialiser(*Var, In.P) ||
      !Var->getType()->isArithmeticType() ||
      Var->getDeclContext() != In.owner())
    return false;
  const ArrayRef<const Expr *> All = mentionsOf(*Var, *In.owner(), In.P);
  return !All.empty() && All.front() == Object->IgnoreParens();
}

Register RuntimeCall::direction() {
  const std::optional<Direction> Way = fixedDirectionOf(C, Known, In.P);
  return Way ? In.constant(static_cast<int64_t>(*Way)) : value("kind");
}

/// The size of what a wrong size may count: 0 if not known, and 1 for
/// nothing.
int64_t RuntimeCall::unit() {
  if (!Written)
    return 0;
  // A bare number is as likely to be meant as bytes.
  const Expr *Size = Written->Bytes->IgnoreParenImpCasts();
  if (isa<IntegerLiteral>(Size) &&
      !In.P.sources().isMacroBodyExpansion(
          In.P.sources().getTopMacroCallerLoc(Size->getBeginLoc())))
    return 1;
  if (isa<MemberExpr>(Size) && In.P.get<ElementCounts>().isSize(*Size))
    return 1;
  return Written->Typed.empty()      ? 0
         : Written->Element.isNull() ? 1
                                     : In.sizeOf(Written->Element);
}

/// The address of a member that is a pointer, with a size for its elements,
/// is wrong wherever its object lies, as that of a local one is.
bool RuntimeCall::isMeantForElements(const Expr &End) const {
  const auto *Member = dyn_cast_or_null<MemberExpr>(addressedBy(End));
  if (!Written || !Member || !Member->getType()->isPointerType())
    return false;
  const UnaryExprOrTypeTraitExpr *Sizeof = sizeofBehind(Written->Bytes);
  if (!constantValueOf(*Written->Bytes, In.Context) &&
      WrittenSize(Written->Bytes, 1, In.P)
          .isThatOfAnAllocationOf(*Member->getMemberDecl(), In.P))
    return true;
  return Sizeof && Sizeof != Written->Bytes->IgnoreParenCasts() &&
         !Sizeof->getTypeOfArgument()->isPointerType() &&
         !Sizeof->getTypeOfArgument()->isCharType() &&
         In.Context.hasSameUnqualifiedType(Member->getType()->getPointeeType(),
                                           Sizeof->getTypeOfArgument());
}

/// What the argument points to, or names as a symbol.
flow::Argument RuntimeCall::end(StringRef Meaning) {
  const std::optional<size_t> Symbol =
      Known.positionOf((Meaning + "-symbol").str(), C);
  const std::optional<size_t> Position =
      Symbol ? Symbol : Known.positionOf(Meaning, C);
  if (!Position)
    return {};
  const Expr &Arg = *C.Args[*Position];
  // A name in a string is the one mistake, and not also a missing copy.
  if (const auto *Name = dyn_cast<StringLiteral>(Arg.IgnoreParenCasts());
      Symbol && Name && Name->isOrdinary())
    if (const auto *Meant =
            In.Context.getTranslationUnitDecl()
                ->lookup(&In.Context.Idents.get(Name->getString()))
                .find_first<VarDecl>())
      In.access(In.addressOf(*Meant, Arg), flow::OnEitherSide | flow::Writes);
  flow::Argument Target = In.argument(Arg, C.Values[*Position], {});
  if ((Arg.isGLValue() || Arg.getType()->isRecordType()) && !Symbol)
    Target = {scalarOf(In, Arg, Target.Value)};
  Target.Value =
      isMeantForElements(Arg) ? In.local(None) : In.some(Target.Value);
  In.watch(Target.Value);
  const VarDecl *Var = namedVariable(sourceOf(&Arg));
  if (Target.Extent && Var && Var->hasGlobalStorage() &&
      Target.Extent == In.sizeOf(Var->getType()))
    In.add(Op::Resize, Target.Value, In.bytes(In.constant(Target.Extent), 1));
  if (const Expr *Offset = Symbol ? Known.argument("offset", C) : nullptr;
      Offset && constantValueOf(*Offset, In.Context) != 0)
    Target.Value = In.element(Target.Value, {}, value("offset"));
  Target.Site = siteOf(Arg);
  return Target;
}

} // namespace gpulambda
