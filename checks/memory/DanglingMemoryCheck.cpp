#include "checks/memory/DanglingMemoryCheck.h"
#include "analysis/MemoryCalls.h"
#include "ast/ExecutionSpace.h"
#include "checks/memory/LostAllocations.h"
#include "edit/Arguments.h"
#include "libraries/Runtime.h"
#include "support/RuntimeNames.h"

namespace gpulambda {

using flow::Location;
using flow::Problem;
using flow::Role;

/// On AMD's platform hipFree and hipHostFree do the same.
static bool isEitherFreeOfHip(const flow::Violation &V) {
  const auto IsOfRuntime = [](int64_t Family) {
    return llvm::is_contained({Allocator::Cuda, Allocator::Pinned},
                              static_cast<Allocator>(Family));
  };
  return V.Is == Problem::WrongFree &&
         V.Use.back().At.In->Notes.HasHipRuntime && IsOfRuntime(V.Found) &&
         IsOfRuntime(V.Limit);
}

/// Such a free only returns an error, but a container's destructor throws.
static bool isPlainFreeAfterReset(const flow::Violation &V) {
  return V.Is == Problem::DoubleFree &&
         V.Cause.back().At.role() == Role::Reset &&
         V.Use.back().At.role() != Role::Destruction;
}

static bool matches(const flow::Violation &V) {
  return !isEitherFreeOfHip(V) && !isPlainFreeAfterReset(V) &&
         llvm::is_contained({Problem::UseAfterFree, Problem::DoubleFree,
                             Problem::WrongFree, Problem::LostAllocation,
                             Problem::OutlivesFinalize},
                            V.Is);
}

/// All that follows from one free, or from the deaths of one owner and its
/// copies, is one mistake.
static std::optional<MemoryRule::Key> keyOf(const flow::Violation &V) {
  const Location::Position Memory =
      (V.Origin.empty() ? V.Use.back() : V.Origin.front()).At.position();
  if (V.Is == Problem::WrongFree)
    return MemoryRule::Key{Memory, V.Use.back().At.position()};
  if (V.Is == Problem::LostAllocation || V.Is == Problem::OutlivesFinalize)
    return MemoryRule::Key{V.Cause.back().At.position(), {}};
  if (V.Cause.back().At.role() == Role::Reset)
    return MemoryRule::Key{V.Cause.back().At.position(), {}};
  for (const flow::Step &S : V.Cause)
    if (S.At.role() == Role::Destruction)
      return MemoryRule::Key{V.Origin.empty() ? S.At.position() : Memory, {}};
  // Two functions that each free all the members of an object.
  if (V.Is == Problem::DoubleFree && V.Cause.size() > 1 && V.Use.size() > 1)
    return MemoryRule::Key{V.Cause.end()[-2].At.position(),
                           V.Use.end()[-2].At.position()};
  return MemoryRule::Key{Memory, V.Cause.back().At.position()};
}

static bool isDeclared(StringRef Name, const Program &P) {
  return !P.context()
              .getTranslationUnitDecl()
              ->lookup(&P.context().Idents.get(Name))
              .empty();
}

static NumberedFixes fixesFor(const Expr &E, const Program &P) {
  const auto *Delete = dyn_cast<CXXDeleteExpr>(&E);
  const std::optional<Call> C = asCall(E);
  if (!Delete && !(C && C->Args.size() == 1 && isLibraryCode(*C->Callee) &&
                   runtimeFunction(*C->Callee, P).Does == Effect::Frees))
    return {};
  const Expr &Operand =
      *(Delete ? Delete->getArgument() : C->Args[0])->IgnoreImpCasts();
  const QualType Element = Operand.getType()->getPointeeType();
  const std::string Pointer =
      SourceText(P.context()).text(Operand.getSourceRange()).str();
  if (Element.isNull() || Element.isConstQualified() ||
      Element.isDestructedType() || Pointer.empty())
    return {};
  NumberedFixes All;
  const auto AddCall = [&](FixKind Kind, StringRef Name) {
    if (isDeclared(Name, P))
      All.emplace_back(Kind, replaceExpr(E, Name + "(" + Pointer + ")", P));
  };
  // The host's functions give no status to check.
  if (isStatement(E, P) || !E.getType()->isVoidType()) {
    AddCall(UseCudaFree, runtimeName("cudaFree", P.dialect().HasHipRuntime));
    AddCall(UseCudaFreeHost,
            runtimeName("cudaFreeHost", P.dialect().HasHipRuntime));
  }
  if (!isStatement(E, P))
    return All;
  AddCall(UseFree, "free");
  if (!Element->isVoidType() &&
      isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr>(Operand)) {
    All.emplace_back(UseDelete, replaceExpr(E, "delete " + Pointer, P));
    All.emplace_back(UseArrayDelete, replaceExpr(E, "delete[] " + Pointer, P));
  }
  return All;
}

/// An empty name if the memory is not to be freed by hand.
static std::pair<StringRef, std::optional<FixKind>>
rightFreeFor(const flow::Violation &V) {
  const Location Made = V.Origin.empty() ? Location() : V.Origin.back().At;
  if (Made.role() != Role::Allocation || Made.name().contains("make_") ||
      Made.name().contains("alloca"))
    return {};
  switch (static_cast<Allocator>(V.Found)) {
  case Allocator::Cuda:
    return {"cudaFree", UseCudaFree};
  case Allocator::Pinned:
    return {"cudaFreeHost", UseCudaFreeHost};
  case Allocator::CudaArray:
    return {"cudaFreeArray", std::nullopt};
  case Allocator::Sycl:
    return {"sycl::free", std::nullopt};
  default:
    if (Made.name() != "new")
      return {"free", UseFree};
    return Made.owner().name() == "new" ? std::pair("delete", UseDelete)
                                        : std::pair("delete[]", UseArrayDelete);
  }
}

static Remarks describeWrongFree(const Mistake &M) {
  const flow::Violation &V = M.first();
  const Location Free = V.Use.back().At;
  const auto [OfCuda, Kind] = rightFreeFor(V);
  const std::string Right = runtimeName(OfCuda, Free.In->Notes.HasHipRuntime);
  const std::string Who =
      Free.role() == Role::Plain
          ? quoted(Free.owner().name())
          : "the deleter of this " + quoted(Free.owner().name());
  const std::string What =
      Free.role() == Role::Plain ? M.Shown.Subject : "its memory";
  Remarks Story = M.tell(
      {M.Shown.At, Right.empty()
                       ? Who + " is given " + What +
                             ", which is no allocation that it can free"
                       : Who + " cannot free " + What + ", which is from " +
                             quoted(V.Origin.back().At.name()) + "; use " +
                             quoted(Right)},
      "freed here");
  // For another caller the free may be right.
  if (Kind)
    addFix(Story, Free.owner(), *Kind,
           V.Use.size() == 1 && !V.MayBeRightForOthers,
           "use " + quoted(Right) + " here");
  return Story;
}

static std::string describeFree(Location At) {
  const std::string Owner = quoted(At.owner().name());
  if (At.role() == Role::Reset)
    return quoted(At.name()) + " frees it here";
  if (At.role() == Role::Reallocation)
    return "this call makes the " + Owner + " free it";
  if (At.role() != Role::Destruction)
    return "freed by " + Owner + " here";
  return At.name().empty() ? "freed when this temporary " + Owner + " dies"
                           : "freed when " + quoted(At.name()) + " dies";
}

static Remarks describeLost(const Mistake &M) {
  const Location Parameter = M.first().Cause.back().At;
  Remarks Story = {
      {Parameter,
       "this allocation is stored in " + quoted(Parameter.name()) +
           ", a parameter that is passed by value, so the caller never gets "
           "it; take the pointer by reference, or return it"}};
  Mistake Used;
  llvm::copy_if(M.All, std::back_inserter(Used.All),
                [&](const flow::Violation *V) {
                  return V->Use.back().At.position() != Parameter.position();
                });
  if (!Used.All.empty())
    Used.noteUses(Story, "the caller's pointer is used here");
  return Story;
}

static Remarks describeFinalize(const Mistake &M) {
  const flow::Violation &V = M.first();
  const Location Holder = V.Use.front().At;
  Remarks Story = {
      {Holder,
       quoted(Holder.name(), "this object") +
           " still holds the memory of a view when Kokkos is finalised, so the "
           "program aborts as it is destroyed; end its life before that"}};
  M.noteOrigin(Story);
  noteWay(Story, V.Cause,
          V.Cause.back().At.role() == Role::Destruction
              ? "this guard finalises Kokkos first"
              : "Kokkos is finalised here");
  for (const flow::Violation *Other : M.All)
    noteWay(Story, {Other->Use.front()},
            quoted(Other->Use.front().At.name(), "this object") +
                " outlives it too");
  return Story;
}

static Remarks describeReset(const Mistake &M) {
  const flow::Violation &V = M.first();
  const Location Reset = V.Cause.back().At;
  Remarks Story = {{Reset, quoted(Reset.name()) + " frees the memory that " +
                               quoted(V.Use.front().At.name(), "a container") +
                               " still holds, so the program aborts as that is "
                               "destroyed; end its life before the reset"}};
  M.noteOrigin(Story);
  return Story;
}

/// In the function that comes to both the free and the use. Those that it calls
/// are each right.
static Anchor anchorOfUse(const Mistake &M) {
  const flow::Violation &V = M.first();
  const auto [Own, _] =
      std::mismatch(V.Use.begin(), V.Use.end(), V.Cause.begin(), V.Cause.end(),
                    [](const flow::Step &A, const flow::Step &B) {
                      return A.At.position() == B.At.position();
                    });
  for (const Anchor &Place : anchorsOf(V))
    if (V.Is == Problem::UseAfterFree && &V.Use[Place.Step] == Own &&
        Own->At.role() != Role::Destruction)
      return Place;
  return M.Shown;
}

static Remarks describe(const Mistake &M) {
  const flow::Violation &V = M.first();
  if (V.Is == Problem::WrongFree)
    return describeWrongFree(M);
  if (V.Is == Problem::LostAllocation)
    return describeLost(M);
  if (V.Is == Problem::OutlivesFinalize)
    return describeFinalize(M);
  if (V.Is == Problem::DoubleFree && V.Cause.back().At.role() == Role::Reset)
    return describeReset(M);
  const Anchor Shown = anchorOfUse(M);
  const bool IsFree = V.Is == Problem::DoubleFree;
  Remarks Story = {
      {Shown.At,
       IsFree ? "the memory of " + Shown.Subject + " is freed a second time"
       : Shown.Callee.empty()
           ? Shown.Subject + " is used after its memory was freed"
           : quoted(Shown.Callee) + " uses " + Shown.Subject +
                 " after its memory was freed"}};
  // Where one place is both, the note is about the free.
  noteWay(Story, V.Cause, describeFree(V.Cause.back().At));
  const size_t Frees = Story.size();
  M.noteOrigin(Story);
  std::rotate(Story.begin() + 1, Story.begin() + Frees, Story.end());
  M.noteUses(Story, IsFree ? "freed again here" : "used here");
  return Story;
}

const MemoryRule DanglingMemoryRule{"gpu-lambda-dangling-memory", matches,
                                    describe, keyOf, fixesFor};

static const RegisterCheck<DanglingMemoryCheck>
    Registration(DanglingMemoryRule.Check,
                 "Device, managed or pinned memory is used after its free, "
                 "freed twice or by the wrong function, or lost.");

void DanglingMemoryCheck::checkProgram(const Program &P) {
  for (const CallSite &C : P.calls()) {
    if (const VarDecl *Local = localLosing(C, P);
        Local && isFirstAt(Local->getLocation())) {
      diag(C.Site->getBeginLoc(),
           "this allocation is lost, since %0 %select{is a copy; make it a "
           "reference|hides a member; drop its declaration}1")
          << Local
          << (Local->getType()->isPointerType() && !Local->isCXXForRangeDecl());
      note(Local->getLocation(), "declared here");
    }
    if (const Expr *Handle = handleFreedBy(C, P);
        Handle && isFirstAt(Handle->getBeginLoc()))
      diag(Handle->getBeginLoc(), "%0 cannot free a handle of the type '%1'; "
                                  "use the library's function that destroys it")
          << C.Callee
          << Handle->getType().getAsString(P.context().getPrintingPolicy());
  }
  reportFlow(DanglingMemoryRule, P);
}

} // namespace gpulambda
