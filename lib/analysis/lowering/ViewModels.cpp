// A build without a GPU has one type for the views of all spaces, and so one
// instance of a template. Where its callers agree on what they wrote, that is a
// view's space; where they do not, the space flows in from each.
#include "analysis/DoubtfulFunctions.h"
#include "analysis/lowering/Labels.h"
#include "analysis/lowering/LibraryModels.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "libraries/KokkosTraits.h"
#include "libraries/Views.h"

namespace gpulambda {

/// What \p Read gives for all ways into the function, or else Unknown.
static MemorySpace
agreedSpace(FunctionLowering &In,
            llvm::function_ref<MemorySpace(const Frame *)> Read) {
  const auto Frames = In.P.get<WrittenTypes>().framesOf(In.owner());
  const MemorySpace First = Read(Frames.front());
  return llvm::all_of(llvm::drop_begin(Frames),
                      [&](const Frame *Other) { return Read(Other) == First; })
             ? First
             : MemorySpace::Unknown;
}

MemorySpace writtenSpaceOf(FunctionLowering &In, const Expr &View) {
  return agreedSpace(In, [&](const Frame *Use) {
    return traitsOf({&View, Use}, In.P).Memory;
  });
}

static Register writtenMemory(FunctionLowering &In, const Expr &View,
                              MemorySpace Space) {
  if (Space == MemorySpace::Unknown)
    return None;
  const DeclaratorDecl *Named = namedObject(&View);
  return In.allocate(
      Space, Named && !isLibraryCode(*Named)
                 ? In.Unit.site(Named->getLocation(), nameOf(Named), Role::View)
                 : In.Unit.site(View.getBeginLoc(), "", Role::View));
}

void labelView(FunctionLowering &In, const Expr &E, Register Address) {
  if (Address == None || !E.getType()->isRecordType() ||
      !isa<DeclRefExpr, MemberExpr, CallExpr, CXXConstructExpr>(E) ||
      stripCopies(&E) != &E)
    return;
  const auto Label = [&](int64_t Offset, MemorySpace Space) {
    if (const Register Memory = writtenMemory(In, E, Space); Memory != None)
      In.storePointer(In.offset(Address, Offset), Memory);
  };
  if (isKokkosView(E.getType()))
    return Label(0, writtenSpaceOf(In, E));
  // An installed library's wrapper is made by code that serves all spaces.
  const CXXRecordDecl *Wrapper = classOf(E.getType());
  if (!Wrapper || !isInSystemHeader(*Wrapper) || isLibraryCode(*Wrapper))
    return;
  for (const FieldDecl *Field : Wrapper->fields())
    if (const std::optional<int64_t> Offset = offsetOf(*Field);
        Offset && Field->getType()->isRecordType() &&
        isKokkosView(Field->getType()))
      Label(*Offset, agreedSpace(In, [&](const Frame *Use) {
        return traitsOf(In.P.get<WrittenTypes>().fieldOf({&E, Use}, *Field),
                        In.P)
            .Memory;
      }));
}

flow::FactFlags doubtsAboutBackEnd(FunctionLowering &In, const Expr &Site,
                                   const FunctionDecl *Callee) {
  if (!In.Unit.usesKokkos())
    return 0;
  const Frame Entered{nullptr, {}, nullptr, {&Site, Callee}};
  return mayBeRuledOutByBackEnd(Site, Callee ? &Entered : nullptr, In.P) ||
                 (imaginesGpu(In.P) &&
                  In.P.get<DoubtfulFunctions>().servesBackEnd(In.owner()))
             ? flow::UncertainOnHost | flow::UncertainOnDevice
             : 0;
}

static bool indexesView(const Call &C) {
  return C.Object &&
         (llvm::is_contained({OO_Call, OO_Subscript},
                             C.Callee->getOverloadedOperator()) ||
          nameOf(C.Callee) == "access") &&
         isKokkosView(C.Object->getType());
}

/// What the code around \p Element does to it.
static flow::FactFlags accessTo(const Expr &Element, const Program &P) {
  const Stmt *Part = &Element, *User = P.parentOf(Element);
  for (; isa_and_nonnull<ParenExpr, MemberExpr>(User); User = P.parentOf(*User))
    Part = User;
  const auto *Read = dyn_cast_or_null<ImplicitCastExpr>(User);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(User);
  if (Read &&
      (Read->getCastKind() == CK_LValueToRValue ||
       (Read->getCastKind() == CK_NoOp && Read->getType().isConstQualified())))
    return flow::Reads;
  if (Binary && Binary->getLHS() == Part && Binary->isAssignmentOp())
    return Binary->isCompoundAssignmentOp() ? flow::Reads | flow::Writes
                                            : flow::Writes;
  return Unary && Unary->isIncrementDecrementOp() ? flow::Reads | flow::Writes
                                                  : 0;
}

std::optional<Register> lowerViewIndexing(FunctionLowering &In, const Call &C) {
  if (!indexesView(C))
    return std::nullopt;
  const Register View = In.lower(C.Object);
  for (const Expr *Index : C.Args)
    scalarOf(In, *Index, In.lower(Index));
  In.touch(View, *C.Object, flow::Reads);
  const Register Written =
      View == None ? writtenMemory(In, *C.Object, writtenSpaceOf(In, *C.Object))
                   : None;
  const SiteId Function =
      In.Unit.site(In.owner() ? In.owner()->getLocation() : SourceLocation());
  const SiteId Site =
      In.Unit.site(C.Site->getBeginLoc(), nameOf(namedObject(C.Object)),
                   Role::View, Function);
  const flow::FactFlags Doubts = doubtsAboutBackEnd(In, *C.Site);
  In.use(Written != None ? Written : In.loadPointer(View), Site,
         Doubts | flow::OfType);
  const Register Memory = identityOf(In, C.Object->getType(), View);
  const flow::FactFlags Does = accessTo(*C.Site, In.P);
  // The host's read of memory that both sides use counts as one of all of it,
  // which a kernel may still be writing.
  const bool IsOfWhole =
      Does & flow::Reads && In.isHostOnly() &&
      writtenSpaceOf(In, *C.Object) == MemorySpace::Managed &&
      showsAllFences(In);
  In.use(In.some(IsOfWhole ? Memory : In.element(Memory, {})), Site,
         Doubts | flow::OfView | Does);
  return In.untracked();
}

bool showsAllFences(FunctionLowering &In) {
  const bool HasGpu =
      In.Unit.usesKokkos() ? !imaginesGpu(In.P) : In.Context.getLangOpts().CUDA;
  return In.owner() && (HasGpu || In.isWhollySeen());
}

std::optional<Side> sideOfPattern(FunctionLowering &In, const Call &Pattern) {
  const MemorySpace Space = agreedSpace(In, [&](const Frame *Use) {
    return executionSpaceOf(Pattern, Use, In.P);
  });
  if (Space == MemorySpace::Unknown)
    return std::nullopt;
  return Space == MemorySpace::Host ? Side::Host : Side::Device;
}

} // namespace gpulambda
