// Arguments of an allocation or a copy that are taken for others.
#include "analysis/Assignments.h"
#include "analysis/WrittenSizes.h"
#include "ast/Layout.h"
#include "checks/memory/calls/CallMistakes.h"
#include "edit/Arguments.h"

namespace gpulambda {

MaybeMistake directionAsOffset(const Call &C, const MemoryCall &Written,
                               const Program &P) {
  const Expr *Offset = Written.Known.argument("offset", C);
  const Expr *Kind = Written.Known.argument("kind", C);
  if (!Offset || !isa_and_nonnull<CXXDefaultArgExpr>(Kind) ||
      Offset->IgnoreParenImpCasts()->getType()->getAsTagDecl() !=
          Kind->getType()->getAsTagDecl() ||
      constantValueOf(*Offset, P.context()) == 0)
    return std::nullopt;
  const StringRef Text = SourceText(P.context()).text(Offset->getSourceRange());
  return blame(C, Offset->getBeginLoc(),
               "takes an offset here, and the direction after it",
               Text.empty() ? Fix() : replaceExpr(*Offset, "0, " + Text, P));
}

MaybeMistake sameEnds(const Call &C, const MemoryCall &Written,
                      const Program &P) {
  const Expr *To = Written.Known.argument("to", C),
             *From = Written.Known.argument("from", C);
  if (!To || isNull(To, P) || To->HasSideEffects(P.context()) ||
      !Written.crossesSides() || !areSpelledAlike(To, From, P))
    return std::nullopt;
  return blame(C, From->getBeginLoc(),
               "is given the same pointer for the host and for the device");
}

MaybeMistake pointerAsArray(const Call &C, const MemoryCall &Written,
                            const Program &P) {
  if (Written.Elements.size() != 2)
    return std::nullopt;
  for (auto [Index, Meaning] :
       llvm::enumerate(std::array{"to-symbol", "from-symbol"}))
    if (const Expr *Symbol = Written.Known.argument(Meaning, C);
        Symbol && asVariable(*Symbol->IgnoreParenImpCasts()) &&
        Symbol->getType()->isPointerType() &&
        !Written.Elements[!Index]->isCharType() &&
        P.context().hasSameUnqualifiedType(Symbol->getType()->getPointeeType(),
                                           Written.Elements[!Index]))
      return blame(C, Symbol->getBeginLoc(),
                   "copies the bytes of this pointer itself, not those of "
                   "the elements that it points to");
  return std::nullopt;
}

MaybeMistake bytesAsRows(const Call &C, const MemoryCall &Written,
                         const Program &P) {
  const Expr *Rows = Written.Known.argument("rows", C);
  const UnaryExprOrTypeTraitExpr *Sizeof = Rows ? sizeofBehind(Rows) : nullptr;
  const int64_t Unit =
      Sizeof ? sizeOf(Sizeof->getTypeOfArgument(), P.context()) : 0;
  // An allocation that is too large does no harm.
  if (Unit < 2 || Written.allocates() ||
      WrittenSize(Rows, 1, P).Constant % Unit != 0)
    return std::nullopt;
  return blame(C, Rows->getBeginLoc(),
               "takes a number of rows here, not of bytes; drop the 'sizeof'");
}

/// With one pitch for both, the host's buffer may have the same layout.
MaybeMistake pitchOnHost(const Call &C, const MemoryCall &Written,
                         const Program &P) {
  const Expr *Host = Written.Known.argument("to-pitch", C),
             *Device = Written.Known.argument("from-pitch", C);
  if (Written.Way == Direction::HostToDevice)
    std::swap(Host, Device);
  if (!Written.crossesSides() || !Host || !Device ||
      !P.get<Assignments>().isPitch(*Host) ||
      spellingOf(*Device, P) != spellingOf(*Written.Bytes, P) ||
      P.get<Assignments>().isPitch(*Device))
    return std::nullopt;
  return blame(C, Host->getBeginLoc(),
               "is given the pitch of a device allocation for its end on the "
               "host; each pitch follows its own pointer");
}

MaybeMistake pointerAsResult(const Call &C, const MemoryCall &Written,
                             const Program &P) {
  const Expr *Result = Written.Known.argument("result", C);
  const Expr *Pointer = Result ? Result->IgnoreParenCasts() : nullptr;
  if (!Pointer || !isa<DeclRefExpr, MemberExpr>(Pointer) ||
      !Pointer->getType()->isPointerType())
    return std::nullopt;
  const QualType Target = Pointer->getType()->getPointeeType();
  const StringRef Text =
      SourceText(P.context()).text(Pointer->getSourceRange());
  const auto MayBePointer = [&](QualType Part) {
    return Part->isScalarType() && !Part->isFloatingType() &&
           (Part->isCharType() || sizeOf(Part, P.context()) >= sizeof(void *));
  };
  if (Target->isVoidType() || hasPart(Target, MayBePointer))
    return std::nullopt;
  return blame(
      C, Pointer->getBeginLoc(),
      "takes the address of the pointer that it is to set, not the pointer",
      Text.empty() || Pointer->getType().isConstQualified()
          ? Fix()
          : replaceExpr(*Pointer, "&" + Text, P));
}

} // namespace gpulambda
