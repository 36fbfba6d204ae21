// The mistakes of memory-call that the flow analysis finds.
#include "analysis/MemoryCalls.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "checks/memory/Mistake.h"
#include "edit/Arguments.h"
#include "support/RuntimeNames.h"

namespace gpulambda {

using flow::Location;
using flow::Problem;

static bool matches(const flow::Violation &V) {
  if (V.Is == Problem::WrongDirection)
    return !V.Use.back().At.In->Notes.HasPageableMemory;
  return llvm::is_contained(
      {Problem::SwappedUpload, Problem::SwappedDownload,
       Problem::NeverAllocated, Problem::Uninitialised, Problem::NotASymbol,
       Problem::SymbolAsPointer, Problem::Overrun, Problem::IndexedBeyond,
       Problem::PartlyFilled, Problem::CountCopied, Problem::CountAllocated},
      V.Is);
}

/// One allocation, or one way to a call, has one mistake.
static std::optional<MemoryRule::Key> keyOf(const flow::Violation &V) {
  if (V.Is == Problem::PartlyFilled)
    return MemoryRule::Key{V.Cause.back().At.position(),
                           V.Cause.front().At.position()};
  if (V.Is == Problem::IndexedBeyond && !V.Origin.empty())
    return MemoryRule::Key{V.Origin.back().At.position(),
                           V.Use[crossingOf(V)].At.position()};
  // An object that dies too early has all its members unset.
  if (V.Is == Problem::Uninitialised &&
      V.Use.front().At.role() == flow::Role::Destruction)
    return MemoryRule::Key{V.Use.front().At.position(), {}};
  if (V.Is == Problem::CountAllocated && !V.Origin.empty())
    return MemoryRule::Key{V.Origin.back().At.position(),
                           V.Origin.front().At.position()};
  const Location Shown = V.Use[anchorsOf(V).front().Step].At;
  return MemoryRule::Key{V.Use.back().At.owner().position(),
                         (Shown.owner() ? Shown.owner() : Shown).position()};
}

static Fix countToBytes(const Call &C, const MemoryCall &Written,
                        const Program &P) {
  if (Written.Element.isNull() || sizeOf(Written.Element, P.context()) < 2)
    return {};
  std::string Shortest;
  for (const Expr *Pointer : Written.Typed)
    if (const std::string Text = elementText(*Pointer, P);
        !Text.empty() && (Shortest.empty() || Text.size() < Shortest.size()))
      Shortest = Text;
  if (!Shortest.empty() && Written.Known.positionOf("result", C))
    Shortest.insert(0, "*");
  return multiplyBySizeof(*Written.Bytes, Shortest, P);
}

/// If just one operand is the address of a pointer or of a symbol, drops its
/// "&".
static Fix dropOnlyAddress(const Call &C, const MemoryCall &Written,
                           const Program &P) {
  SmallVector<const UnaryOperator *, 2> Found;
  for (const StringRef Meaning : {"to", "from", "to-symbol", "from-symbol"}) {
    const Expr *Operand = Written.Known.argument(Meaning, C);
    const auto *Address =
        Operand ? dyn_cast<UnaryOperator>(Operand->IgnoreParenCasts())
                : nullptr;
    if (Address && Address->getOpcode() == UO_AddrOf &&
        (Meaning.ends_with("symbol")
             ? isa<DeclRefExpr>(Address->getSubExpr())
             : Address->getSubExpr()->getType()->isPointerType()))
      Found.push_back(Address);
  }
  return Found.size() == 1 ? dropAddress(*Found[0], P) : Fix();
}

static NumberedFixes fixesFor(const Expr &E, const Program &P) {
  const std::optional<Call> C = asCall(E);
  const std::optional<MemoryCall> Written =
      C ? asMemoryCall(*C, P) : std::nullopt;
  if (!Written)
    return {};
  NumberedFixes All = {{CountToBytes, countToBytes(*C, *Written, P)},
                       {DropAddress, dropOnlyAddress(*C, *Written, P)}};
  const Expr *Kind = Written->Known.argument("kind", *C);
  if (Kind && constantValueOf(*Kind, P.context()) &&
      isLibraryCode(*C->Callee)) {
    const bool IsHip = nameOf(C->Callee).starts_with("hip");
    All.emplace_back(
        CopyToDevice,
        replaceExpr(*Kind, runtimeName("cudaMemcpyHostToDevice", IsHip), P));
    All.emplace_back(
        CopyToHost,
        replaceExpr(*Kind, runtimeName("cudaMemcpyDeviceToHost", IsHip), P));
  }
  const Expr *From = Written->Known.argument("from", *C);
  const QualType Source =
      From ? withoutVoidCasts(From)->getType()->getPointeeType() : QualType();
  if (!Source.isNull() && !Source.isConstQualified() &&
      StringRef(Written->Known.Parameters).starts_with("to from "))
    All.emplace_back(SwapEnds, swapExprs(*C->Args[0], *From, P));
  return All;
}

static Remarks describeDirection(const Mistake &M, Location Call, bool IsOwn) {
  const flow::Violation &V = M.first();
  const bool IsSource = V.Limit;
  if (Call.name().contains("Memset"))
    return M.tell(
        {M.Shown.At, quoted(Call.name()) + " fails for " + M.Shown.Subject +
                         ", which points to host memory; use 'memset'"},
        "filled here");
  // Some versions of HIP go by the pointers.
  const StringRef Outcome = Call.In->Notes.HasHipRuntime ? "may fail" : "fails";
  Remarks Story = M.tell(
      {M.Shown.At, "the direction of this copy says that its " +
                       std::string(IsSource ? "source" : "destination") +
                       " is on the device, but " + M.Shown.Subject +
                       " points to host memory, so the copy " + Outcome.str()},
      "copied here");
  // With a wrong size as well, it is likely the pointer that is wrong.
  if (llvm::any_of(M.All, [](const flow::Violation *Other) {
        return Other->Is == Problem::Overrun;
      }))
    return Story;
  addFix(Story, Call, IsSource ? CopyToDevice : CopyToHost,
         IsOwn && V.Found >= 0,
         IsSource ? "copy from the host to the device"
                  : "copy from the device to the host");
  if (V.Found < 0)
    addFix(Story, Call, SwapEnds, /*IsSafe=*/false,
           "or swap the destination and the source");
  return Story;
}

static Remarks describeAllocation(const Mistake &M) {
  const flow::Path &Way = M.first().Origin;
  const Location Made = Way.back().At;
  Remarks Story = {{Made, quoted(Made.name()) +
                              " is given a number of elements, but it takes "
                              "bytes; multiply by the size of an element"}};
  // A larger allocation harms no other caller.
  addFix(Story, Made.owner(), CountToBytes, /*IsSafe=*/true, "");
  M.noteOrigin(Story);
  M.noteUses(Story, M.first().Use.back().At.owner()
                        ? "this call takes it to have that many elements"
                        : "this index takes it to have that many elements");
  return Story;
}

static Remarks describeReach(const Mistake &M) {
  const flow::Violation &V = M.first();
  const std::string Who =
      V.On == Side::Host ? "the host" : quoted(M.Shown.Callee, "device code");

  const std::string Subject = M.Shown.Subject.front() == '\''
                                  ? M.Shown.Subject
                                  : quoted(V.Use.back().At.name(), "an array");

  if (V.Is == Problem::IndexedBeyond)
    return M.tell({M.Shown.At, Who + " indexes " + Subject + beyondItsEnd(V)},
                  "indexed here");
  Remarks Story = {
      {M.Shown.At,
       Who + " reads " +
           (V.Found ? std::to_string(V.Found) + " bytes of " + Subject +
                          ", but only " + std::to_string(V.Limit) + " have data"
                    : "more of " + Subject + " than has data") +
           "; copy or fill all of it"}};
  noteWay(Story, V.Cause, "only a part is written here");
  M.noteUses(Story, "read here");
  return Story;
}

static Remarks describe(const Mistake &M) {
  const flow::Violation &V = M.first();
  if (V.Is == Problem::IndexedBeyond || V.Is == Problem::PartlyFilled)
    return describeReach(M);
  const Location Operand = V.Use.back().At, Call = Operand.owner();
  const std::string Callee = quoted(Call.name()), &Subject = M.Shown.Subject;
  // For another caller the call may be right.
  const bool IsOwn = V.Use.size() == 1;
  const auto Tell = [&](const std::string &Text,
                        std::optional<FixKind> Kind = std::nullopt,
                        StringRef Action = "") {
    Remarks Story = M.tell({M.Shown.At, Text}, "given to " + Callee + " here");
    if (Kind)
      addFix(Story, Call, *Kind, IsOwn, Action);
    return Story;
  };
  const flow::Role Memory =
      V.Origin.empty() ? flow::Role::Plain : V.Origin.back().At.role();
  if (V.Is == Problem::NotASymbol)
    return Tell(Callee +
                    " takes a __device__ or __constant__ variable itself, and "
                    "fails for " +
                    (Memory == flow::Role::Temporary ? "its address"
                     : Memory == flow::Role::Literal ? "its name in a string"
                                                     : Subject),
                DropAddress, "drop the '&'");
  if (V.Is == Problem::Uninitialised)
    return M.tell(
        {M.Shown.At,
         Subject +
             " is used here while it is uninitialised; allocate it first"},
        "used here");
  if (V.Is == Problem::NeverAllocated)
    return M.tell(
        {M.Shown.At, Subject + " is used here, but nothing in the program "
                               "makes it point to memory; allocate it first"},
        "used here");
  if (V.Is == Problem::SwappedUpload || V.Is == Problem::SwappedDownload) {
    const bool IsSource = V.Is == Problem::SwappedUpload;
    Remarks Story =
        Tell("the direction of this copy says that its " +
             std::string(IsSource ? "source" : "destination") +
             " is on the host, but " + Subject + " points to device memory " +
             (IsSource ? "that nothing has written"
                       : "with a result that nothing has read"));
    addFix(Story, Call, SwapEnds, /*IsSafe=*/false,
           "swap the destination and the source");
    return Story;
  }
  if (V.Is == Problem::SymbolAsPointer)
    return Tell(Callee + " fails for the host's address of " + Subject +
                ", a variable of the device; use the symbol form of the call, "
                "or " +
                quoted(runtimeName("cudaGetSymbolAddress",
                                   Call.In->Notes.HasHipRuntime)));
  if (Operand.name().starts_with("&") &&
      Operand.role() != flow::Role::CopiedPointer)
    return Tell(Callee + " is given the address of the pointer " +
                    quoted(Operand.name().drop_front()) +
                    ", not the memory that it points to; drop the '&'",
                DropAddress, "drop the '&'");
  if (V.Is == Problem::WrongDirection)
    return describeDirection(M, Call, IsOwn);
  if (V.Is == Problem::CountAllocated && !V.Origin.empty() &&
      V.Origin.back().At.role() == flow::Role::Allocation)
    return describeAllocation(M);
  if (V.Is == Problem::CountCopied)
    return Tell(Callee +
                    (V.Found ? " is given a size of 1 for "
                             : " is given the number of elements of ") +
                    Subject +
                    ", but it takes bytes; multiply by the size of an element",
                CountToBytes, "multiply here");
  return Tell(V.Found
                  ? Callee + " uses " + std::to_string(V.Found) + " bytes of " +
                        Subject + ", which has " + std::to_string(V.Limit)
                  : Callee + " uses more bytes than " + Subject + " has");
}

const MemoryRule MemoryCallRule{"gpu-lambda-memory-call", matches, describe,
                                keyOf, fixesFor};

} // namespace gpulambda
