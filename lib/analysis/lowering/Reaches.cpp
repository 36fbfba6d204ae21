// Lowers how far into its array an access goes.
#include "analysis/Assignments.h"
#include "analysis/IndexRanges.h"
#include "analysis/lowering/FunctionLowering.h"
#include "ast/ExecutionSpace.h"

namespace gpulambda {

using flow::Operator;

/// The subscript that picks the element, or the row, that \p LValue lies in.
static const ArraySubscriptExpr *outermostSubscriptOf(const Expr &LValue) {
  const ArraySubscriptExpr *Found = nullptr;
  for (const Expr *Part = LValue.IgnoreParens();;) {
    if (const auto *Member = dyn_cast<MemberExpr>(Part);
        Member && !Member->isArrow() &&
        !Member->getMemberDecl()->getType()->isReferenceType()) {
      Found = nullptr;
      Part = Member->getBase()->IgnoreParens();
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Part)) {
      Found = Element;
      Part = Element->getBase()->IgnoreParenImpCasts();
      if (!Part->getType()->isArrayType())
        return Found;
    } else {
      return asVariable(*Part) ? Found : nullptr;
    }
  }
}

Register FunctionLowering::lowerThreadIndex(std::optional<ThreadIndex> Index) {
  if (!Index || Index->Of <= ThreadIndex::BlockIdx || !Owner ||
      !annotationOf(*Owner).Kernel)
    return add(Op::Thread);
  return add(Op::Setting, None, None,
             Index->Axis + (Index->Of == ThreadIndex::GridDim
                                ? flow::launch::GridX
                                : flow::launch::BlockX));
}

static Register valueOf(const Formula::Factor &Factor, FunctionLowering &In) {
  if (const auto *Size = std::get_if<ThreadIndex>(&Factor))
    return In.lowerThreadIndex(*Size);
  const Expr &Number = *std::get<const Expr *>(Factor);
  const Register Lowered = In.lower(&Number);
  return Number.isGLValue() ? In.load(Lowered, Number.getType()) : Lowered;
}

/// The size of the elements up to and with \p Last.
static Register bytesThrough(const Formula &Last, int64_t Unit,
                             FunctionLowering &In) {
  int64_t Constant = 1;
  for (const Formula::Product &Term : Last.Terms)
    Constant += Term.Factors.empty() ? Term.Constant : 0;
  Register Count = In.constant(Constant);
  for (const Formula::Product &Term : Last.Terms) {
    if (Term.Factors.empty())
      continue;
    Register Product = In.constant(Term.Constant);
    for (const Formula::Factor &Factor : Term.Factors)
      Product = In.binary(Operator::Multiply, Product, valueOf(Factor, In));
    Count = In.binary(Operator::Add, Count, Product);
  }
  return Count == None ? None : In.bytes(Count, Unit);
}

/// Null if there is none.
static const Stmt *outermostLoopAround(const Stmt &Part, const Program &P) {
  const Stmt *Loop = nullptr;
  for (const Stmt *S = &Part; S; S = P.parentOf(*S))
    if (isa<ForStmt, WhileStmt, DoStmt>(S))
      Loop = S;
  return Loop;
}

/// Whether \p Loop may write what its later rounds read of \p Array.
static bool mayBeRecurrence(const ValueDecl *Array, const Stmt *Loop,
                            const FunctionDecl &Owner, const Program &P) {
  // Outside the loop, a pointer that is made from it may be what writes.
  const auto MayWrite = [&](const Stmt &S, bool IsInLoop) {
    if (namedBy(S) != Array || !P.parentOf(S))
      return false;
    const Stmt *User = P.parentOf(*P.parentOf(S));
    if (!isa_and_nonnull<ArraySubscriptExpr>(User))
      return IsInLoop || isa_and_nonnull<BinaryOperator, DeclStmt>(User);
    while (isa_and_nonnull<MemberExpr, ParenExpr>(P.parentOf(*User)))
      User = P.parentOf(*User);
    return IsInLoop ? !isReadingCast(P.parentOf(*User))
                    : isa_and_nonnull<UnaryOperator>(P.parentOf(*User));
  };
  return Loop &&
         (containsStmt(Loop, Lambdas::Enter,
                       [&](const Stmt &S) { return MayWrite(S, true); }) ||
          containsStmt(Owner, Lambdas::Enter,
                       [&](const Stmt &S) { return MayWrite(S, false); }));
}

void FunctionLowering::noteReach(const Expr &LValue, SiteId Site,
                                 flow::FactFlags Flags) {
  const ArraySubscriptExpr *Element = outermostSubscriptOf(LValue);
  if (!Element || !Owner || !namedObject(Element->getBase()))
    return;
  const Expr &Base = *Element->getBase()->IgnoreParenImpCasts();
  const VarDecl *Array =
      Base.getType()->isArrayType() ? asVariable(Base) : nullptr;
  const int64_t Unit = sizeOf(Element->getType());
  // What the host does with its other arrays is no matter of the GPU's.
  if (!Unit ||
      (Array ? !livesOnDevice(*Array)
             : !annotationOf(*Owner).Kernel && !annotationOf(*Owner).Device &&
                   !P.get<Assignments>().isGivenToRuntime(Base)))
    return;
  const std::optional<IndexRange> Range = rangeOf(*Element, *Owner, P);
  const auto Pointer = Subscripted.find(Element);
  if (!Range || Pointer == Subscripted.end() || Pointer->second == None)
    return;
  const Register Start = Pointer->second;
  if (Flags & flow::Reads) {
    const ValueDecl *Named = namedObject(&Base);
    const Stmt *Loop = outermostLoopAround(*Element, P);
    const auto [Known, IsNew] = Recurrences.try_emplace({Named, Loop});
    if (IsNew)
      Known->second = mayBeRecurrence(Named, Loop, *Owner, P);
    if (Known->second)
      Flags &= ~flow::Reads;
  }
  Register Limit = None;
  if (Array && !Array->getType()->isIncompleteArrayType())
    Limit = bytes(constant(sizeOf(Array->getType())), 1);
  else if (Array && Array->hasAttr<CUDASharedAttr>() &&
           annotationOf(*Owner).Kernel)
    Limit = add(Op::Setting, None, None, flow::launch::SharedBytes);
  const Register Bytes = bytesThrough(Range->Last, Unit, *this);
  const Register Launched =
      Range->LastLaunched ? bytesThrough(*Range->LastLaunched, Unit, *this)
                          : None;
  if (Bytes != None)
    operate(Op::Reach, {{Start}, {Bytes}, {Launched}, {Limit}}, Site,
            Flags | (Range->HasFixedLimit ? flow::FixedLimit : 0), Unit);
}

} // namespace gpulambda
