// The tracker's order of work on streams. A wait for an event counts as one for
// all work.
#include "analysis/flow/Tracker.h"

namespace gpulambda::flow {

void Tracker::wait(TermId Stream, TermId If) {
  for (const Aspect Of : {Aspect::Pending, Aspect::InUse, Aspect::Running})
    Marks.sweep({Of, T.both(Now.Likely, If), Stream});
}

/// The host goes on, but a wait for any stream may now be one for all work so
/// far. That of the callers is taken to be done.
void Tracker::joinStreams() {
  const std::vector<StateChange> Unfinished = Marks.changes();
  wait(False);
  for (const StateChange &Work : Unfinished) {
    if (Work.Of != Aspect::Pending && Work.Of != Aspect::InUse)
      continue;
    const TermId OnAnyStream = T.map(Work.Value, [&](TermId Leaf) {
      Term Mark = T[Leaf];
      if (Mark.Kind != TermKind::Mark)
        return Undefined;
      Mark.A = False;
      const TermId Same = T.make(Mark);
      Met.renameWork(Leaf, Same);
      return Same;
    });
    Marks.set(
        {Work.Pointer, Work.Of, OnAnyStream, T.both(Work.Guard, Now.Likely)});
  }
}

TermId Tracker::streamFor(TermId Stream) {
  // The first number that is no built-in stream.
  constexpr int64_t IsolatedDefault = 3;
  return Stream == False && Whole.program().isolatesDefaultStream()
             ? T.constant(IsolatedDefault)
             : Stream;
}

void Tracker::enqueue(TermId Stream) {
  Marks.sweep({Aspect::Running,
               T.both(Now.Reached,
                      T.negate(T.forAll(T.isOwnStream(Stream), HasUnknown)))});
}

llvm::SmallVector<TermId, 5> Tracker::raceOf(TermId Pointer, TermId Stream,
                                             TermId IsWhole) {
  const TermId Write =
      T.binary(Operator::After, get(Pointer, Aspect::Running), Stream);
  if (Write == Undefined)
    return {};
  return {Pointer, Write, IsWhole};
}

/// Whether the memory at \p Pointer is taken to have another size than \p
/// Bytes.
bool Tracker::isPart(TermId Pointer, TermId Bytes) {
  const TermId Size = get(Pointer, Aspect::Size);
  if (T.plain(Size) == T.plain(Bytes) || T[Size].Ingredients & HasUnknown)
    return false;
  if (T.kindOf(Size) == TermKind::Bytes)
    return T.kindOf(Bytes) == TermKind::Bytes &&
           !(T[Bytes].Ingredients & HasUnknown);
  // Raw bytes, as in "2 * half", are often shared out by run-time sizes.
  return T.kindOf(Size) == TermKind::Constant ||
         T.kindOf(Size) == TermKind::Binary;
}

/// Not of rows, nor of a flag or a counter, which may be polled while a kernel
/// runs, nor one that may only be captured for a graph.
bool Tracker::isPlainCopy(llvm::ArrayRef<TermId> Operands) {
  const Term Bytes = T[T.plain(Operands[transfer::Bytes])];
  return !Whole.program().runsGraphs() &&
         Operands[transfer::ToPitch] == Undefined &&
         (Bytes.Kind != TermKind::Constant ||
          Bytes.N > int64_t(sizeof(int64_t)));
}

/// The condition that a transfer is of all the memory at \p Pointer.
TermId Tracker::isWhole(TermId Pointer, llvm::ArrayRef<TermId> Operands) {
  const TermId Size = get(Pointer, Aspect::Size),
               Bytes = Operands[transfer::Bytes];
  if (Size == Undefined || !isPlainCopy(Operands))
    return False;
  return Bytes == Size
             ? True
             : T.forAll(T.binary(Operator::Equal, Bytes, Size), HasUnknown);
}

void Tracker::enqueueCopy(llvm::ArrayRef<TermId> Operands, TermId Stream,
                          Location Source, Location At) {
  const TermId To = Operands[transfer::To], From = Operands[transfer::From];
  enqueue(Stream);
  if (T.isOwnStream(Stream) == False)
    return;
  const bool IsPlain = isPlainCopy(Operands);
  if (const auto Race = raceOf(From, Stream, isWhole(From, Operands));
      !Race.empty())
    meet(HazardKind::Race, Race, Source, /*Detail=*/IsPlain);
  set(To, Aspect::Running,
      T.choose(isWhole(To, Operands), mark(Problem::RaceWithCopy, At, Stream),
               IsPlain && To == T.objectOf(To)
                   ? mark(Problem::RaceAtStart, At, Stream)
                   : Undefined));
}

} // namespace gpulambda::flow
