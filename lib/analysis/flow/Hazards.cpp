#include "analysis/flow/Hazards.h"

namespace gpulambda::flow {

static constexpr unsigned CombinationsKept = 64, CasesKept = 12,
                          VariantsKept = 2, LoopsKept = 2;

Hazards::Outlook Hazards::weigh(const Hazard &H) {
  Outlook Result;
  llvm::SmallVector<TermId, 5> Leaves;
  unsigned Left = CombinationsKept;
  const auto Visit = [&](const auto &Self, TermId Condition) -> void {
    if (Condition == False || !Left)
      return;
    if (Leaves.size() < H.Operands.size()) {
      const TermId Value = T.given(H.Operands[Leaves.size()], Condition);
      for (const TermId Leaf : T.leavesOf(Value)) {
        Leaves.push_back(Leaf);
        Self(Self, T.both(Condition,
                          T.where(Value, [&](TermId L) { return L == Leaf; })));
        Leaves.pop_back();
      }
      return;
    }
    --Left;
    const Verdict V = verdictOn(H, Leaves, T);
    if (V.Outcome != Verdict::Right)
      Result.MayBeWrong = T.either(Result.MayBeWrong, Condition);
    if (V.Outcome != Verdict::Wrong)
      return;
    if (Result.Wrong == False) {
      Result.First = V;
      Result.FirstLeaves = Leaves;
    }
    Result.Wrong = T.either(Result.Wrong, Condition);
  };
  Visit(Visit, True);
  return Result;
}

/// An unknown condition that is tested after the cause may be the very test
/// that keeps the program from the mistake. For a launch, a free or a wait,
/// only a comparison or a forgotten flag is likely to be, unless a caller
/// supplies the sizes of the launch: it may have tested the same to set them.
/// Any test may also keep a use from the work of an earlier round.
TermId Hazards::expectedSince(const Hazard &H, TermId Cause, bool IsOpen) {
  // No test can keep a result from being dropped, which is all that happens
  // here.
  if (H.Kind == HazardKind::Abandon)
    return True;
  const bool IsLenient =
      (!H.IsOnDevice || H.Kind == HazardKind::Dead) &&
      !(IsOpen && H.Kind == HazardKind::Launch) &&
      !(!IsOpen && H.Kind == HazardKind::Early && Cause < FirstOfLaterRound) &&
      llvm::is_contained({HazardKind::Dead, HazardKind::Early,
                          HazardKind::Launch, HazardKind::Release,
                          HazardKind::Symbol},
                         H.Kind);
  // A kernel cannot tell from its data that a buffer is freed. Nor does it test
  // whether it is the first to count, as that would race.
  const bool IsBlind = On == Side::Device &&
                       (H.Kind == HazardKind::Dead ||
                        (H.Kind == HazardKind::Marked && H.Detail & Atomic));
  const TermId Expected =
      T.forSome(H.Expected, IsBlind ? HasThread | HasUnknown : HasThread);
  const auto MayBeGuard = [&](TermId Atom) {
    const uint8_t Has = T[Atom].Ingredients;
    return Atom > Cause && Has & HasUnknown &&
           (!IsLenient || Has & (HasMeasure | HasForgotten));
  };
  return T.forSome(T.forAllOf(Expected, MayBeGuard), HasUnknown | HasInput);
}

void Hazards::mayEndBranch(TermId Reached) {
  Causes.remove_if(
      [&](const auto &Cause) { return T.implies(Reached, Cause.second); });
}

void Hazards::mayEndLoop(TermId First) {
  Causes.remove_if([&](const auto &Cause) { return Cause.first >= First; });
}

/// No caller need ever pick that one of several callees.
bool Hazards::picksCallee(TermId Condition) {
  return T.forSomeOf(Condition, [&](TermId Atom) {
    return T.kindOf(T[Atom].B) == TermKind::Code;
  }) != Condition;
}

/// Whether each run of the branch with the cause goes on to go wrong here. The
/// branch was written to be taken, whatever its condition is.
bool Hazards::followsItsCause(const Hazard &H, TermId Reached,
                              const Outlook &Found) {
  const TermId Branch = H.Kind == HazardKind::Early
                            ? Works.lookup(Found.First.Cause)
                            : Causes.lookup(Found.First.Cause);
  if (Branch == Undefined || picksCallee(Branch))
    return false;
  const TermId After = T.both(Branch, Reached);
  return After != False && T.implies(After, Found.Wrong) &&
         T.implies(Branch, T.forSome(H.Expected, HasThread));
}

/// A loop may end with either of two buffers, and with neither written only if
/// it never runs.
bool Hazards::isWrongAfterLoops(TermId Reached, TermId Wrong) {
  if (Wrong == False)
    return false;
  for (const TermId Entered : llvm::ArrayRef(Loops).take_back(LoopsKept))
    Reached = T.both(Reached, Entered);
  return Reached != False && T.implies(Reached, Wrong);
}

/// Whether a callee picks this copy or free by a mode that is not known
/// here. A test of a pointer for null, or of a size, is no such mode.
bool Hazards::isPickedByMode(const Hazard &H) {
  // Generic code has branches for sizes that it is never given.
  if (H.Kind == HazardKind::Reach)
    return T.forSome(On == Side::Device ? H.Expected : H.ExpectedInCallee,
                     HasThread) != True;
  const auto IsSmallMember = [&](TermId Number) {
    return T.kindOf(Number) == TermKind::Cell && T[Number].B < sizeof(void *);
  };
  const auto IsMode = [&](TermId Atom) {
    const Term Test = T[Atom];
    if (!(Test.Ingredients & (HasSymbol | HasUnknown)) ||
        Test.Kind != TermKind::Binary)
      return false;
    // An object's count may be what tells whether it owns its memory.
    return static_cast<Operator>(Test.N) == Operator::Equal
               ? Test.B != False || IsSmallMember(Test.A) ||
                     T.kindOf(Test.A) == TermKind::Unknown
               : H.Kind == HazardKind::Free && IsSmallMember(Test.A);
  };
  return llvm::is_contained(
             {HazardKind::Size, HazardKind::Free, HazardKind::Direction},
             H.Kind) &&
         T.forSomeOf(H.ExpectedInCallee, std::not_fn(IsMode)) != True;
}

/// Whether it is wrong by the kind of its memory, which no round of a loop
/// changes.
static bool isOfKind(const Hazard &H) {
  return H.Kind == HazardKind::Free || H.Kind == HazardKind::Direction;
}

static bool isUse(const Hazard &H) {
  return H.Occurrence &&
         (isOfKind(H) ||
          llvm::is_contained({HazardKind::Dead, HazardKind::Marked,
                              HazardKind::Early, HazardKind::Unset},
                             H.Kind));
}

/// A test may pick the right one of two frees or copies, so those of one
/// memory count as one use.
Hazards::Use Hazards::useOf(const Hazard &H) const {
  if (!isOfKind(H))
    return {H.Occurrence, unsigned(H.Kind)};
  const bool IsSource = H.Kind == HazardKind::Direction && H.Detail;
  return {uint64_t(T.objectOf(H.Operands[0])) << 1 | IsSource,
          unsigned(H.Kind)};
}

void Hazards::report(Hazard H, const Outlook &Found, bool IsAlways,
                     llvm::function_ref<StepId()> MakePath) {
  const auto MayBeGuarded = [&] {
    return expectedSince(H, Found.First.Cause, /*IsOpen=*/false) == False;
  };
  const bool IsGuarded = IsAlways && MayBeGuarded();
  H.Expected = H.ExpectedInCallee;
  // Another build of a callee may give another kind of memory.
  const bool MayChange =
      isOfKind(H)
          ? Whole.paths()[T[T.objectOf(H.Operands[0])].Origin].size() != 1
          : Found.First.Cause < FirstOfLaterRound && H.Kind != HazardKind::Dead;
  if (IsGuarded &&
      (On != Side::Host || MayChange || !isUse(H) || MayBeGuarded()))
    return;
  H.Path = MakePath();
  std::optional<Violation> V = describe(H, Found);
  if (V && IsGuarded)
    Guarded.insert({useOf(H), std::move(*V)});
  else if (V)
    Whole.report(std::move(*V));
}

/// Nobody guards a use that can never be right.
void Hazards::finish() {
  for (auto &[Place, V] : Guarded.takeVector())
    if (!Right.contains(Place) && !T.isExhausted())
      Whole.report(std::move(V));
}

/// A thread that writes without reading may start a wavefront, in which the
/// others read what it wrote.
void Hazards::noteWrite(TermId Pointer, TermId Expected) {
  const TermId Buffer = T.placeOf(Pointer).Base;
  const auto Read = Reads.find(Buffer);
  if (Read != Reads.end() && Read->second != Expected &&
      T.implies(Read->second, Expected) &&
      T.implies(Expected, T.forSome(Read->second, HasThread)))
    llvm::erase_if(Open, [&](const Hazard &H) {
      return H.Kind == HazardKind::Marked && !(H.Detail & Atomic) &&
             T.placeOf(H.Operands[0]).Base == Buffer;
    });
}

/// A test in a callee may spare a buffer that is optional, and one in a loop
/// may wait for the round that sets the pointer.
void Hazards::reportUninitialised(Hazard H,
                                  llvm::function_ref<StepId()> MakePath) {
  const auto IsInLoop = [&](TermId Atom) {
    return FirstOfLoop != Undefined && Atom > FirstOfLoop &&
           T[Atom].Ingredients & HasUnknown;
  };
  if (On != Side::Host || (!H.IsOnDevice && H.Detail == ByAccess) ||
      H.IsGuess || H.IsUnderHiddenTest || FirstOfLaterRound != Undefined ||
      T.forSome(H.ExpectedInCallee, HasThread) != True ||
      T.forAllOf(T.forSome(H.Expected, HasThread), IsInLoop) == False ||
      T.both(H.Reached, T.lawsOf(H.Reached)) == False)
    return;
  H.Path = MakePath();
  if (std::optional<Violation> V = describe(
          H,
          {True, True, {Verdict::Wrong, Problem::Uninitialised}, H.Operands}))
    Whole.report(std::move(*V));
}

/// Whether the work is unfinished on every path, so that only the kind of
/// memory can make it right. A branch that allocates another kind is written to
/// be taken.
static bool isAlwaysEarly(const Hazard &H, const Terms &T) {
  return (H.Kind == HazardKind::Early || H.Kind == HazardKind::Send) &&
         llvm::all_of(T.leavesOf(H.Operands[1]), [&](TermId State) {
           return T.kindOf(State) == TermKind::Mark;
         });
}

void Hazards::add(Hazard H, llvm::function_ref<StepId()> MakePath) {
  if (H.Reached == False || H.Expected == False)
    return;
  if (H.Kind == HazardKind::Dead && H.Operands[0] == Undefined)
    return reportUninitialised(std::move(H), MakePath);
  if (On == Side::Device && H.Kind == HazardKind::Marked) {
    TermId &Read =
        Reads.try_emplace(T.placeOf(H.Operands[0]).Base, False).first->second;
    Read = T.either(Read, H.Expected);
  }
  // A pointer that is null on some path stands for a failure there.
  if (T[H.Operands[0]].Cases > 1 &&
      !((T[H.Operands[0]].Ingredients | T[H.Reached].Ingredients) &
        HasStandIn) &&
      (isOfKind(H) || H.Kind == HazardKind::Early ||
       (H.Kind == HazardKind::Dead && H.Detail != ByFree)))
    H.Reached = T.both(H.Reached, T.where(H.Operands[0], [](TermId Leaf) {
      return Leaf != False;
    }));
  for (TermId &Operand : H.Operands)
    Operand = T.given(Operand, H.Reached);
  const Outlook Found = weigh(H);
  if (On == Side::Host && isUse(H) &&
      (Found.Wrong == False || !T.implies(H.Reached, Found.Wrong)))
    Right.insert(useOf(H));
  if (Found.MayBeWrong == False)
    return;
  // The top bits stay free, since DenseMap keeps the largest keys for itself.
  auto &Alike = Known[size_t(llvm::hash_combine(H.Kind, H.Detail,
                                                H.IsGuess ? H.Reached : True,
                                                llvm::ArrayRef(H.Operands))) >>
                      2];
  if (Found.Wrong == False &&
      (Alike.size() >= VariantsKept || llvm::is_contained(Alike, True) ||
       llvm::is_contained(Alike, H.Expected)))
    return;

  const TermId Reached =
      T.both(H.Reached, T.lawsOf({H.Reached, Found.MayBeWrong}));
  if (Reached == False)
    return;
  H.IsGuess = H.IsGuess && picksCallee(H.Reached);
  if (const bool IsAlways =
          T.implies(Reached, Found.Wrong) ||
          (T.both(Reached, Found.Wrong) != False && isAlwaysEarly(H, T)) ||
          (H.Kind == HazardKind::Early &&
           isWrongAfterLoops(Reached, Found.Wrong));
      (IsAlways || followsItsCause(H, Reached, Found)) && !isPickedByMode(H) &&
      !H.IsGuess)
    return report(std::move(H), Found, IsAlways, MakePath);
  if (H.IsInferred)
    return;
  if (!H.IsGuess)
    suppose(H, Reached, MakePath);
  const uint8_t Hidden = HasUnknown | HasInput;
  // What no caller can change must not decide.
  const TermId Decidable =
      T.both(T.forSome(Reached, Hidden),
             T.forAll(T.choose(Reached, Found.MayBeWrong, True), Hidden));
  H.IsUnderHiddenTest |=
      T[T.forSome(H.Expected, HasThread)].Ingredients & Hidden;
  H.Expected = expectedSince(H, Undefined, /*IsOpen=*/true);
  H.Reached = T.forSome(H.Reached, Hidden);
  if (T[H.Reached].Cases > CasesKept)
    H.Reached = T.forSome(H.Reached, HasMeasure);
  // There are many of these, which must not crowd out the others.
  if (Decidable == False || H.Expected == False ||
      (H.Kind == HazardKind::Reach &&
       Open.size() > limitOf(Bound::SummaryHazards) / 2) ||
      T.reached().exceeds(Bound::NeedConditions,
                          T[H.Reached].Cases + T[H.Expected].Cases) ||
      T.reached().exceeds(Bound::SummaryHazards, Open.size() + 1))
    return;
  Alike.push_back(H.Expected);
  H.Path = MakePath();
  if (!H.IsGuess)
    supposeFreed(H);
  Open.push_back(std::move(H));
}

/// Offers the use of a member to be judged by whether it is always left freed,
/// or never set.
void Hazards::supposeFreed(const Hazard &H) {
  const TermId Cell = T.placeOf(H.Operands[0]).Base;
  // A copy to a variable of the device sets its members without naming them.
  const bool NeedsMemory =
      On == Side::Host && (H.IsOnDevice || H.Detail == ByCopy) &&
      llvm::is_contained({MemorySpace::Host, MemorySpace::Unknown},
                         T[T.rootOf(Cell)].Space) &&
      H.Expected == True;
  // A flag may be what tells that the memory is there.
  if (H.Kind == HazardKind::Dead && T.kindOf(Cell) == TermKind::Cell &&
      T[Cell].N && T.kindOf(H.Operands[1]) == TermKind::State &&
      T.forSome(T.given(H.Expected, T.truth(Cell)), HasMeasure) == True)
    Whole.dangling().use(
        {Key(T[Cell].N), Id, H.Path, H.IsOnDevice ? Side::Device : Side::Host,
         H.Detail == ByFree ? Problem::DoubleFree : Problem::UseAfterFree,
         NeedsMemory});
}

/// Offers a hazard on a member to be judged by what that member always holds.
void Hazards::suppose(const Hazard &H, TermId Reached,
                      llvm::function_ref<StepId()> MakePath) {
  const TermId Cell = T.placeOf(H.Operands[0]).Base;
  if (T.kindOf(Cell) != TermKind::Cell || !T[Cell].N)
    return;
  if (H.Kind == HazardKind::Free)
    Whole.noteFree(T[Cell].N, static_cast<Allocator>(H.Detail));
  // Any test but that for null may be what picks the right call.
  if (H.Kind == HazardKind::Free || H.Kind == HazardKind::Direction
          ? T.given(H.Expected, T.truth(Cell)) != True
          : !llvm::is_contained(
                {HazardKind::Marked, HazardKind::Early, HazardKind::Send},
                H.Kind) ||
                !T.mayBe(TermKind::Mark, H.Operands[1]))
    return;
  static constexpr Holding Kinds[] = {
      {MemorySpace::Host, Allocator::Host},
      {MemorySpace::Device, Allocator::Cuda},
      {MemorySpace::Managed, Allocator::Cuda},
      {MemorySpace::Managed, Allocator::Pinned}};
  for (Holding Supposed : Kinds) {
    Supposed.IsOwn = Whole.program().definitions()[Id].Body->IsMethod &&
                     T.isInFirstParameter(T[Cell].A);

    Hazard Case = H;
    Case.IsInferred = true;
    Place Where = T.placeOf(H.Operands[0]);
    Where.Base = T.fresh(
        {TermKind::Object, Supposed.Space, 0, 0, uint32_t(Supposed.From)});
    Case.Operands[0] = T.address(Where);
    const Outlook Found = weigh(Case);
    if (!T.implies(Reached, Found.Wrong) ||
        (T.kindOf(Found.First.Cause) == TermKind::Mark &&
         expectedSince(H, Found.First.Cause, /*IsOpen=*/false) == False))
      continue;
    Case.Path = MakePath();
    if (std::optional<Violation> V = describe(Case, Found))
      Whole.reportIfAlways(std::move(*V), T[Cell].N, Supposed);
  }
}

/// Code that is not followed may register any memory but a local variable.
bool Hazards::mayBeRegistered(TermId Pointer, const Hazard &H) {
  const Term Memory = T[T.objectOf(Pointer)];
  return Whole.program().registersMemory() &&
         (Memory.Kind != TermKind::Object || !Memory.B ||
          Contents.isRegistered(Pointer, H.Reached) != False);
}

std::optional<Violation> Hazards::describe(const Hazard &H,
                                           const Outlook &Found) {
  const auto WayTo = [&](TermId Id) { return Whole.paths()[T[Id].Origin]; };
  const Verdict &First = Found.First;
  if (First.Is == Problem::WrongDirection &&
      mayBeRegistered(Found.FirstLeaves[0], H))
    return std::nullopt;
  Violation V;
  V.IsInferred = H.IsInferred;
  V.On = H.IsOnDevice ? Side::Device : Side::Host;
  V.Is = First.Is;
  V.Use = Whole.paths()[H.Path];
  // That of a cell is only where it was first loaded.
  if (const TermId Memory = T.placeOf(Found.FirstLeaves[0]).Base;
      T.kindOf(Memory) != TermKind::Cell)
    V.Origin = WayTo(Memory);
  if (T.kindOf(First.Cause) == TermKind::Mark)
    V.Cause = WayTo(First.Cause);
  V.Found = First.Found;
  V.Limit = First.Limit;
  if (H.Kind == HazardKind::Abandon) {
    V.Upload = WayTo(Found.FirstLeaves[3]);
    V.Use = WayTo(Found.FirstLeaves[4]);
  }
  if (First.Is == Problem::HostNeverWritten)
    V.Upload = WayTo(Found.FirstLeaves[2]);
  if (V.Use.empty() || T.isExhausted())
    return std::nullopt;
  return V;
}

} // namespace gpulambda::flow
