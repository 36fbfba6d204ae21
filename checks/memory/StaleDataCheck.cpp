#include "checks/memory/StaleDataCheck.h"
#include "analysis/MemoryCalls.h"
#include "ast/ExecutionSpace.h"
#include "checks/memory/UnfetchedResults.h"
#include "checks/memory/UnsentMirrors.h"
#include "checks/memory/UnsetSharedMemory.h"
#include "edit/Arguments.h"
#include "libraries/KokkosTraits.h"
#include "support/RuntimeNames.h"

namespace gpulambda {

using flow::Location;
using flow::Problem;

static bool matches(const flow::Violation &V) {
  return llvm::is_contained(
      {Problem::NeverWritten,     Problem::UploadedUnset,
       Problem::ConstantNeverSet, Problem::HostNeverWritten,
       Problem::NotCopiedBack,    Problem::NotAwaited,
       Problem::CopyNotAwaited,   Problem::RaceWithCopy,
       Problem::RaceWithKernel,   Problem::RaceAtStart,
       Problem::StartNotAwaited,  Problem::EventNotAwaited,
       Problem::SourceInUse,      Problem::InputInUse,
       Problem::HostOnlyZeros,    Problem::MirrorNotFilled,
       Problem::MirrorBehind,     Problem::ViewBehind,
       Problem::ViewNeverFilled,  Problem::FlagNeverCleared,
       Problem::FlagNeverRead},
      V.Is);
}

/// One missing wait or copy spoils all the reads after it.
static std::optional<MemoryRule::Key> keyOf(const flow::Violation &V) {
  return MemoryRule::Key{V.Cause.back().At.position(),
                         V.Cause.front().At.position()};
}

static Fix waitForEvent(const Expr &Record, const Expr &Event,
                        const Program &P) {
  const StringRef Text = SourceText(P.context()).text(Event.getSourceRange());
  if (Text.empty() || Event.HasSideEffects(P.context()))
    return {};
  return insertAfterStatement(Record, "cudaEventSynchronize(" + Text + ");", P);
}

static NumberedFixes fixesFor(const Expr &E, const Program &P) {
  const std::optional<Call> C = asCall(E);
  if (!C)
    return {};
  if (const Expr *Event = runtimeFunction(*C->Callee, P).argument("event", *C))
    return {{WaitAfter, waitForEvent(E, *Event, P)}};
  const std::optional<MemoryCall> Written = asMemoryCall(*C, P);
  if (isa<CUDAKernelCallExpr>(E) ||
      (Written && Written->Known.positionOf("stream", *C) &&
       isLibraryCode(*C->Callee)))
    return {
        {WaitAfter, insertAfterStatement(E,
                                         runtimeName("cudaDeviceSynchronize();",
                                                     P.dialect().HasHipRuntime),
                                         P)}};
  if (isParallelPattern(*C->Callee))
    return {{WaitAfter, insertAfterStatement(E, "Kokkos::fence();", P)}};
  const Expr *View = mirroredView(*C);
  const VarDecl *Mirror = P.variableInitialisedBy(E);
  if (!View || !Mirror || !namedObject(View))
    return {};
  const StringRef Text = SourceText(P.context()).text(View->getSourceRange());
  return {
      {FillMirror,
       Text.empty()
           ? Fix()
           : insertAfterStatement(
                 E, "Kokkos::deep_copy(" + nameOf(Mirror) + ", " + Text + ");",
                 P)}};
}

namespace {

/// What follows "... reads 'p'", and the note at the cause.
struct Wording {
  StringRef Warning, Cause;
};

} // namespace

static Wording wordingOf(const flow::Violation &V) {
  switch (V.Is) {
  case Problem::NeverWritten:
    return {", but nothing has written that device memory; copy to it, or "
            "clear it, first",
            "allocated here, with undefined contents"};
  case Problem::UploadedUnset:
    return {
        ", a copy of a variable that has no value; initialise that variable",
        "copied here, before anything sets it"};
  case Problem::ConstantNeverSet:
    return {
        V.Found
            ? ", but nothing sets that __device__ variable, so it is zero; "
              "copy to it first"
            : ", but nothing sets that __constant__ variable, so it is zero; "
              "copy to it first",
        V.Limit ? "declared here; each file that includes this has a copy of "
                  "its own"
                : "declared here, without an initialiser"};
  case Problem::HostOnlyZeros:
    return {
        V.Found
            ? ", which only ever holds zeros, and a result of the same size "
              "never reaches the host; copy the result to it first"
            : ", which only ever holds zeros, and no result of the device ever "
              "reaches the host; copy the result to it first",
        "allocated here"};
  case Problem::HostNeverWritten:
    return {", but nothing has written that host memory; copy the device's "
            "result to it first",
            "allocated here, with undefined contents"};
  case Problem::FlagNeverCleared:
    return {" only under a condition, and nothing gives it a value for the "
            "other case; set it before the launch",
            "allocated here, with undefined contents"};
  case Problem::FlagNeverRead:
    return {" under a condition, but nothing ever reads that flag; copy it "
            "back after the launch",
            "allocated here"};
  case Problem::NotCopiedBack:
    return {", but the device's result is never copied back, so this is still "
            "the input",
            "the device writes its copy here"};
  case Problem::SourceInUse:
    return {" while a copy may still be reading it; wait for that copy first",
            "this reads it, and is not waited for"};
  case Problem::InputInUse:
    return {" while the device may still be using it; wait for that work first",
            "this uses it, and is not waited for"};
  case Problem::RaceWithCopy:
  case Problem::RaceWithKernel:
  case Problem::RaceAtStart:
    return {" while another stream may still be writing it; use one stream for "
            "both, or have this one wait for an event",
            "this writes it, on the other stream"};
  case Problem::MirrorNotFilled:
    return {", a mirror that holds only zeros in a build for a GPU; deep_copy "
            "the view to it",
            "the mirror is made here"};
  case Problem::MirrorBehind:
    return {", but the device has changed its view since the last deep_copy or "
            "sync, so in a build for a GPU the data is old",
            "the device writes the view here"};
  case Problem::ViewBehind:
    return {", but the host has changed its mirror since the last deep_copy or "
            "sync, so in a build for a GPU the data is old",
            "the host writes the mirror here"};
  case Problem::ViewNeverFilled:
    return {", but only its mirror has been filled, so in a build for a GPU it "
            "holds zeros; deep_copy the mirror to it, with the view as the "
            "first argument",
            "the host writes the mirror here"};
  default:
    return {
        " while the device may still be writing it; wait for that work first",
        "this writes it, and is not waited for"};
  }
}

static bool isRace(const flow::Violation &V) {
  return llvm::is_contained(
      {Problem::RaceWithCopy, Problem::RaceWithKernel, Problem::RaceAtStart},
      V.Is);
}

static Remarks describeEvent(const flow::Violation &V) {
  const Location Event = V.Use.back().At;
  Remarks Story = {
      {Event,
       quoted(Event.owner().name()) + " fails unless the device has reached " +
           quoted(Event.name(), "this event") +
           ", and nothing waits for that; synchronise with the event first"}};
  noteWay(Story, V.Cause, "recorded here");
  addFix(Story, V.Cause.back().At, WaitAfter, /*IsSafe=*/false,
         "wait for the event after this");
  return Story;
}

static Remarks describe(const Mistake &M) {
  const flow::Violation &V = M.first();
  if (V.Is == Problem::EventNotAwaited)
    return describeEvent(V);
  const bool IsEarlyWrite =
      V.Is == Problem::SourceInUse || V.Is == Problem::InputInUse;
  const bool IsWrite = IsEarlyWrite || V.Is == Problem::FlagNeverCleared ||
                       V.Is == Problem::FlagNeverRead;
  const auto [Warning, Cause] = wordingOf(V);
  // A view has its name where it is indexed.
  const Location End = V.Use.back().At;
  const bool IsAtEnd = End.role() == flow::Role::View || V.On == Side::Host;
  const std::string Reader =
      End.role() == flow::Role::Message ? quoted(End.owner().name())
      : V.On == Side::Host              ? (isRace(V) ? "this copy" : "the host")
      : IsAtEnd                         ? "this kernel"
                                        : quoted(M.Shown.Callee, "this lambda");
  Remarks Story = {
      {IsAtEnd ? End : M.Shown.At,
       Reader + (IsWrite ? " writes " : " reads ") +
           (IsAtEnd ? quoted(End.name(), "this memory") : M.Shown.Subject) +
           Warning.str()}};
  noteWay(Story, V.Upload,
          V.Is == Problem::HostNeverWritten || V.Is == Problem::HostOnlyZeros
              ? "the device writes its result here"
              : "copied to the device here");
  noteWay(Story, V.Cause, Cause);
  M.noteUses(Story, IsWrite ? "written here" : "read here");
  const Location Start = V.Cause.back().At;
  if (V.Is == Problem::NotAwaited || IsEarlyWrite)
    addFix(Story, Start, WaitAfter, /*IsSafe=*/false,
           "wait for the device after this");
  if (V.Is == Problem::MirrorNotFilled)
    addFix(Story, Start, FillMirror, /*IsSafe=*/false,
           "copy the view to the mirror");
  return Story;
}

const MemoryRule StaleDataRule{"gpu-lambda-stale-data", matches, describe,
                               keyOf, fixesFor};

static const RegisterCheck<StaleDataCheck> Registration(
    StaleDataRule.Check,
    "Data is read that was never written, not copied back, or not waited for.");

void StaleDataCheck::checkSharedMemory(const FunctionDecl &F,
                                       const Program &P) {
  for (const DeclRefExpr *Read : readsOfUnsetSharedMemory(F, P))
    if (isFirstAt(Read->getDecl()->getLocation())) {
      diag(Read->getLocation(),
           "this reads %0, but nothing gives that __shared__ variable a first "
           "value; set it, and synchronise the block, first")
          << Read->getDecl();
      note(Read->getDecl()->getLocation(), "declared here");
    }
}

void StaleDataCheck::checkResults(const FunctionDecl &F, const Program &P) {
  for (const auto &[Read, Buffer] : unfetchedResultsIn(F, P))
    if (isFirstAt(Read->getLocation())) {
      diag(Read->getLocation(),
           "the host reads %0, but nothing writes it; copy "
           "the device's result to it first")
          << Read->getDecl();
      note(Buffer->getBeginLoc(), "nothing uses %0 after this call")
          << namedObject(Buffer);
    }
}

void StaleDataCheck::checkMirrors(const FunctionDecl &F, const Program &P) {
  for (const DeclRefExpr *Write : writesToUnsentMirrorsIn(F, P))
    if (isFirstAt(Write->getLocation())) {
      diag(Write->getLocation(), "the host writes the mirror %0, but nothing "
                                 "copies it to its view, so "
                                 "in a build for a GPU this is lost; deep_copy "
                                 "it to the view afterwards")
          << Write->getDecl();
      note(Write->getDecl()->getLocation(), "the mirror is made here");
    }
}

void StaleDataCheck::checkProgram(const Program &P) {
  reportFlow(StaleDataRule, P);
  const bool UsesKokkos = findNamespace("Kokkos", P.context());
  for (const FunctionDecl *F : P.functions()) {
    if (F->isDependentContext())
      continue;
    if (const Annotation Marked = annotationOf(*F);
        Marked.Kernel || Marked.Device)
      checkSharedMemory(*F, P);
    else
      checkResults(*F, P);
    if (UsesKokkos)
      checkMirrors(*F, P);
  }
}

} // namespace gpulambda
