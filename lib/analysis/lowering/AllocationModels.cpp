// The calls of a runtime that allocate and free.
#include "analysis/ElementCounts.h"
#include "analysis/lowering/RuntimeCall.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "ast/Mentions.h"

namespace gpulambda {

/// Whether \p Use hands its pointer to nothing that could keep or free it.
static bool isPassingUse(const Expr &Use, const Program &P) {
  const Stmt *User = P.parentOf(Use);
  while (isa_and_nonnull<ParenExpr, CastExpr>(User) ||
         (isa_and_nonnull<UnaryOperator>(User) &&
          cast<UnaryOperator>(User)->getOpcode() == UO_AddrOf))
    User = P.parentOf(*User);
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(User))
    return Binary->isComparisonOp();
  const std::optional<Call> C = User ? asCall(*User) : std::nullopt;
  if (!C)
    return isa_and_nonnull<IfStmt, UnaryOperator, ArraySubscriptExpr>(User);
  return annotationOf(*C->Callee).Kernel || asMemoryCall(*C, P);
}

Register RuntimeCall::allocate() {
  // A pool may be of any kind of memory.
  const bool IsFromPool = llvm::any_of(C.Args, [](const Expr *Arg) {
    return nameOf(Arg->getType()->getPointeeCXXRecordDecl()).contains("Pool");
  });
  const SiteId Site =
      In.Unit.site(C.Site->getExprLoc(),
                   C.Callee->getIdentifier() ? nameOf(C.Callee).str()
                                             : C.Callee->getNameAsString(),
                   Role::Allocation, Written ? whole() : None);
  Register Memory = value("same");
  if (Memory != None)
    In.add(Op::Register, Memory, None, 1);
  else
    Memory = In.allocate(IsFromPool ? MemorySpace::Unknown : Known.Space, Site,
                         Known.Family, allocatedSize(), size("row"),
                         (isForUnsetNumbers() ? flow::Unset : 0) |
                             (Known.Parameters == "bytes" ? flow::Raw : 0) |
                             doubtAboutSize());
  if (const auto Factors = sizeArgumentsOf(C, Known); !Factors.empty())
    In.noteWrittenSize(Memory, Factors);
  if (Known.Family == Allocator::Host && Known.positionOf("times", C))
    In.access(Memory, flow::Zeroes);
  if (Known.Parameters == "initialises")
    In.access(Memory, flow::OnDevice);
  if (Known.Family != Allocator::Host)
    orderWork();
  if (Known.Does == Effect::Returns) {
    // It may tell of what it has loaded.
    if (Known.Parameters.empty())
      In.callUnseen(C);
    In.Unit.place(Known.Space == MemorySpace::Host
                      ? QualType()
                      : C.Site->getType()->getPointeeType());
    return givePointer(In, C, Memory);
  }
  const size_t Result = Known.positionOf("result", C).value_or(0);
  LoweredCall Rest = C;
  Rest.Values[Result] = None;
  In.callUnseen(Rest);
  In.storePointer(C.Values[Result], Memory);
  if (const QualType Pointer =
          C.Args[Result]->isGLValue()
              ? C.Args[Result]->getType()
              : C.Args[Result]->getType()->getPointeeType();
      !Pointer.isNull())
    In.Unit.place(Pointer->getPointeeType());
  if (Written && !Result)
    noteIfLost(Site);
  noteIfStream();
  return isLibraryCode(*C.Callee) && topNamespaceOf(C.Callee).empty()
             ? In.constant(0)
             : success();
}

void RuntimeCall::noteIfStream() {
  constexpr int64_t NonBlocking = 1;
  const Expr *Result = Known.argument("result", C),
             *Flags = Known.argument("flags", C);
  const QualType Made =
      Result ? Result->getType()->getPointeeType() : QualType();
  if (Made.isNull() || !isStream(Made))
    return;
  auto &Notes = In.Unit.unit().Notes;
  (Flags && constantValueOf(*Flags, In.Context) == NonBlocking
       ? Notes.HasNonBlockingStream
       : Notes.HasBlockingStream) = true;
}

Register RuntimeCall::makeReadable() {
  In.act(Op::Unseen, None);
  In.act(Op::Wait, None);
  In.callUnseen(C);
  const Register Memory = In.allocate(
      MemorySpace::Managed,
      In.Unit.site(C.Site->getExprLoc(), nameOf(C.Callee), Role::Allocation));
  if (!C.Args.empty() && C.Args[0]->getType()->isPointerType() &&
      C.Values[0] != None)
    In.add(Op::Register, C.Values[0], None, 1);
  return C.Site->getType()->isPointerType() ? Memory : None;
}

Register RuntimeCall::free() {
  const size_t Position = Known.positionOfFreed(C);
  const Expr &Arg = *C.Args[Position];
  // The address of a member that is a pointer is wrong wherever its object
  // lies, as that of a local one is.
  const auto *Member = dyn_cast_or_null<MemberExpr>(addressedBy(Arg));
  const Register Pointer = Member && Member->getType()->isPointerType() &&
                                   Known.Family != Allocator::Host &&
                                   isLibraryCode(*C.Callee)
                               ? In.local(None)
                               : scalarOf(In, Arg, C.Values[Position]);
  // Given the pointer itself, it may clear it.
  if (Arg.isGLValue() && !Arg.getType().isConstQualified())
    In.assign(C.Values[Position], Arg.getType(), None);
  if (handleFreedBy(C, In.P))
    In.discard(Pointer);
  else if (Pointer != None)
    In.act(Op::Free, siteOf(Arg), Pointer, static_cast<int64_t>(Known.Family));
  if (Known.Family != Allocator::Host)
    In.act(Op::Wait, None);
  return success();
}

Register RuntimeCall::reset() {
  // The memory of another device survives, as does that of a pool.
  const auto MayEvade = [&](const Call &Other) {
    const StringRef Name = nameOf(Other.Callee);
    return (Name == "cudaSetDevice" && !Other.Args.empty() &&
            constantValueOf(*Other.Args[0], In.Context) != 0) ||
           (Name.starts_with("cudaMalloc") && Name.ends_with("Async"));
  };
  if (llvm::none_of(In.P.calls(), MayEvade))
    In.act(Op::Reset,
           In.Unit.site(C.Site->getBeginLoc(), nameOf(C.Callee), Role::Reset));
  return wait();
}

/// The runtime's allocation may order streams, but returns while a kernel
/// runs. Any other may wait.
void RuntimeCall::orderWork() {
  if (Known.Parameters == "initialises" ||
      !(isLibraryCode(*C.Callee) || Known.IsForwarded))
    In.act(Op::Wait, None);
  else
    In.act(Op::Enqueue, None, In.constant(0));
}

/// As of "(float *)malloc(n)", or cudaMallocHost of a float *. May be null.
QualType RuntimeCall::allocatedType() {
  const Expr *Result = Known.argument("result", C);
  const auto *Cast = dyn_cast_or_null<CastExpr>(In.P.parentOf(*C.Site));
  QualType Pointer = Cast ? Cast->getType() : QualType();
  if (Result)
    Pointer = Result->IgnoreParenCasts()->getType()->getPointeeType();
  return (isLibraryCode(*C.Callee) || Known.IsForwarded) &&
                 Known.positionOf("bytes", C) == (Result ? 1 : 0) &&
                 !Pointer.isNull() && Pointer->isPointerType()
             ? Pointer->getPointeeType()
             : QualType();
}

Register RuntimeCall::allocatedSize() {
  if (const Register Count = value("count"); Count != None) {
    const Expr *Result = Known.argument("result", C);
    QualType Pointer = Result ? Result->getType() : C.Site->getType();
    if (Result && Result->isPRValue() && Pointer->isPointerType())
      Pointer = Pointer->getPointeeType();
    const uint32_t Unit = In.sizeOf(Pointer->getPointeeType());
    return Unit ? In.bytes(Count, Unit) : Count;
  }
  const Register Times = value("times");
  return Times == None
             ? size("bytes")
             : In.binary(flow::Operator::Multiply, Times, size("bytes"));
}

bool RuntimeCall::isForUnsetNumbers() {
  const QualType Element = allocatedType();
  if (Element.isNull())
    return false;
  if (Known.Family == Allocator::Cuda)
    return Known.Space == MemorySpace::Managed && Element->isArithmeticType();
  return llvm::is_contained({Allocator::Host, Allocator::Pinned},
                            Known.Family) &&
         !hasPart(Element, isAddress);
}

flow::FactFlags RuntimeCall::doubtAboutSize() {
  const Expr *Size = Written ? Written->Bytes : Known.argument("bytes", C);
  const QualType Element = Written ? Written->Element : allocatedType();
  if (!Size)
    return 0;
  if (countsElements(*Size, Written ? Written->Counted : Element, In.P))
    return Written ? flow::GivenCount : flow::SuspectSize;
  // One byte may be there only so that the pointer is not null.
  return isOneByteOfMore(*Size, Element, In.P) ||
                 splitsFloat(*Size, Element, In.P)
             ? flow::SuspectSize
             : flow::FactFlags();
}

void RuntimeCall::noteIfLost(SiteId Site) {
  const auto *Param =
      dyn_cast_or_null<ParmVarDecl>(namedVariable(addressedBy(*C.Args[0])));
  if (!Param || Param->getDeclContext() != In.owner() ||
      !Param->getType()->isPointerType())
    return;
  const SourceManager &Sources = In.P.sources();
  // What happens before the allocation happens to the caller's memory.
  const auto Loses = [&](const Expr *Use) {
    return isPassingUse(*Use, In.P) ||
           Sources.isBeforeInTranslationUnit(
               Sources.getExpansionLoc(Use->getBeginLoc()),
               Sources.getExpansionLoc(C.Site->getBeginLoc()));
  };
  if (llvm::all_of(mentionsOf(*Param, *In.owner(), In.P), Loses))
    In.act(Op::Lose,
           In.Unit.site(C.Args[0]->IgnoreParenCasts()->getBeginLoc(),
                        nameOf(Param), Role::Plain, Site),
           None,
           Param->getFunctionScopeIndex() + In.owner()->isCXXInstanceMember());
}

} // namespace gpulambda
