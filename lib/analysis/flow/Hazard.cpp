#include "analysis/flow/Hazard.h"
#include "analysis/Polynomial.h"
#include "support/LaunchLimits.h"
#include "llvm/ADT/Sequence.h"

namespace gpulambda::flow {
namespace {

/// Empty also if a part stands for several numbers.
MaybePolynomial polynomialOf(TermId Leaf, const Terms &T) {
  const Term Whole = T[Leaf];
  if (Leaf == Undefined || Whole.IsAnyElement)
    return std::nullopt;
  if (Whole.Kind == TermKind::Constant)
    return Polynomial(Whole.N);
  if (Whole.Kind == TermKind::Bytes)
    return Polynomial::product(polynomialOf(Whole.A, T), Polynomial(Whole.N));
  const auto Code = static_cast<Operator>(Whole.N);
  if (Whole.Kind != TermKind::Binary ||
      !llvm::is_contained(
          {Operator::Add, Operator::Subtract, Operator::Multiply}, Code))
    return Polynomial::of(Leaf);
  const MaybePolynomial Left = polynomialOf(Whole.A, T),
                        Right = polynomialOf(Whole.B, T);
  return Code == Operator::Multiply
             ? Polynomial::product(Left, Right)
             : Polynomial::sum(Left, Right, Code == Operator::Add ? 1 : -1);
}

class Rules {
public:
  Rules(const Hazard &H, llvm::ArrayRef<TermId> Leaves, Terms &T)
      : H(H), Leaves(Leaves), T(T), Pointer(T.placeOf(Leaves[0]).Base),
        Space(T[Pointer].Space) {}

  Verdict marked() const {
    const Term Mark = T[Leaves[1]];
    if (Mark.Kind != TermKind::Mark)
      return openIf(Leaves[1]);
    auto Is = static_cast<Problem>(Mark.B);
    if (llvm::is_contained({Problem::HostNeverWritten, Problem::ViewBlank,
                            Problem::PartlyFilled},
                           Is))
      return {};
    // A kernel and the host can both use only memory that they share. The
    // host may have a later part of it to itself.
    const bool IsShared = Space == MemorySpace::Managed ||
                          (Space == MemorySpace::Unknown && Mark.C &&
                           Leaves[0] == Pointer && !T[Pointer].IsAnyElement);
    // A copy waits for any other memory.
    if ((llvm::is_contained({Problem::NotAwaited, Problem::StartNotAwaited,
                             Problem::SourceInUse, Problem::InputInUse},
                            Is) &&
         !IsShared) ||
        (Is == Problem::NotCopiedBack && !isOnHost(Pointer)))
      return openIf(Pointer);
    if (Is == Problem::CopyAfterFree)
      return H.Detail == ByCopy
                 ? Verdict{Verdict::Wrong, Problem::UseAfterFree, Leaves[1]}
                 : Verdict();
    // The free of a later element is not the same free again.
    if (H.Detail == ByFree && Is == Problem::UseAfterFree &&
        !T.placeOf(Leaves[0]).Stride)
      Is = Problem::DoubleFree;
    return {Verdict::Wrong, Is, Leaves[1]};
  }

  /// A pipeline fills or reads one part of a buffer while the device works on
  /// another, so such uses are judged only at its start.
  Verdict early() const {
    return T.placeOf(Leaves[0]).Stride && (isMark(Problem::StartNotAwaited) ||
                                           isMark(Problem::InputInUse))
               ? Verdict()
               : marked();
  }

  /// A message of a part may well overlap with work on the rest.
  Verdict send() const {
    if (Leaves[0] != Pointer || isMark(Problem::StartNotAwaited))
      return {};
    if (T.kindOf(Leaves[1]) != TermKind::Mark || Space != MemorySpace::Device)
      return marked();
    return {Verdict::Wrong, static_cast<Problem>(T[Leaves[1]].B), Leaves[1]};
  }

  /// Streams may well work on different parts, so a copy must be of the whole,
  /// or both must use the first element.
  Verdict race() const {
    const bool ReadsStart = H.Detail && Leaves[0] == Pointer;
    return Leaves[2] != True && (isMark(Problem::RaceWithKernel) ||
                                 (isMark(Problem::RaceAtStart) && !ReadsStart))
               ? Verdict()
               : marked();
  }

  /// Without a kernel it is no matter of the GPU's.
  Verdict unset() const {
    if (T.kindOf(Leaves[1]) != TermKind::Mark)
      return Leaves[2] == Undefined ? Verdict() : openIf(Leaves[1]);
    if (!isMark(Problem::HostNeverWritten))
      return {};
    return T.kindOf(Leaves[2]) == TermKind::Mark && Leaves[2] > Leaves[1]
               ? Verdict{Verdict::Wrong, Problem::HostNeverWritten, Leaves[1]}
               : Verdict();
  }

  Verdict free() const {
    const Term Memory = T[Pointer];
    const auto By = static_cast<Allocator>(H.Detail);
    const Allocator From = allocatorOf(Memory);
    if (By == Allocator::Unknown)
      return {};
    if (From == Allocator::Unknown || Memory.Kind == TermKind::Code)
      return openIf(Pointer);
    return From == By ? Verdict()
                      : Verdict{Verdict::Wrong, Problem::WrongFree, Pointer,
                                int64_t(From), int64_t(By)};
  }

  Verdict release() const {
    const Term View = T[Leaves[0]];
    if (View.Kind != TermKind::Object)
      return Leaves[1] == Undefined || Leaves[0] != Pointer ? Verdict()
                                                            : openIf(Pointer);
    return static_cast<Allocator>(View.C) == Allocator::Kokkos &&
                   T.kindOf(Leaves[1]) == TermKind::Mark
               ? marked()
               : Verdict();
  }

  Verdict abandon() const {
    const TermId Unread = Leaves[1], Source = Leaves[2], HostRead = Leaves[4];
    bool IsOpen = !isOnHost(Source);
    if (IsOpen && !isSymbolic(Source))
      return {};
    for (const TermId State : {Unread, HostRead})
      if (T.kindOf(State) != TermKind::Mark) {
        if (!isSymbolic(State))
          return {};
        IsOpen = true;
      }
    return {IsOpen ? Verdict::Open : Verdict::Wrong, Problem::NotCopiedBack,
            Unread};
  }

  Verdict direction() const {
    const Term Kind = T[Leaves[2]];
    const bool IsSource = H.Detail;
    const bool IsBoth = Kind.N == int64_t(Direction::DeviceToDevice);
    if (Kind.Kind == TermKind::Constant ? !isDeviceEnd(Kind.N, IsSource)
                                        : !isSymbolic(Leaves[2]))
      return {};
    if (Space != MemorySpace::Host)
      return openIf(Pointer);
    if (Kind.Kind != TermKind::Constant)
      return {Verdict::Open};
    // Otherwise it may be the pointers that are swapped.
    const bool HasOneFix =
        IsBoth && T[T.placeOf(Leaves[1]).Base].Space == MemorySpace::Device;
    return {Verdict::Wrong, Problem::WrongDirection, Pointer,
            HasOneFix ? int64_t(IsSource ? Direction::HostToDevice
                                         : Direction::DeviceToHost)
                      : -1,
            IsSource};
  }

  Verdict symbol() const {
    const Term Memory = T[Pointer];
    if (!H.Detail && Space == MemorySpace::Shadow)
      return {Verdict::Wrong, Problem::SymbolAsPointer, Pointer};
    // A host compiler sees the declaration of a shared symbol without its
    // space.
    if (H.Detail && (Memory.Kind == TermKind::Object ||
                     (Space == MemorySpace::Host &&
                      !(Memory.Kind == TermKind::Global && Memory.B))))
      return {Verdict::Wrong, Problem::NotASymbol, Pointer};
    return openIf(Pointer);
  }

  Verdict size() const {
    const Term Copied = T[Leaves[1]], Buffer = T[Leaves[2]];
    if (Leaves[1] == Undefined || Leaves[2] == Undefined ||
        Copied.IsAnyElement || Buffer.IsAnyElement)
      return {};
    if (isCountOf(Leaves[1], Leaves[2]))
      return {Verdict::Wrong, Problem::CountCopied, Pointer};
    const auto Wanted = polynomialOf(Leaves[1], T),
               Has = polynomialOf(Leaves[2], T);
    const Verdict Undecided =
        isSymbolic(Leaves[1]) ? openIf(Leaves[1]) : openIf(Leaves[2]);
    if (!Wanted || !Has || Wanted->fits(Polynomial()))
      return Undecided;
    // Any other size of 0 may be a placeholder.
    if (Has->fits(Polynomial()))
      return isHostContainer() && !isSymbolic(Leaves[1])
                 ? Verdict{Verdict::Wrong, Problem::Overrun, Pointer}
                 : Undecided;
    const bool IsSize = Copied.Kind == TermKind::Bytes,
               HasSize = Buffer.Kind == TermKind::Bytes;
    const int64_t Unit = H.Detail  ? H.Detail
                         : HasSize ? Buffer.N
                         : IsSize  ? Copied.N
                                   : 1;
    if (Unit > 1 && IsSize && !HasSize && Has->times(Unit) == Wanted)
      return {Verdict::Wrong, Problem::CountAllocated, Pointer};
    if (Unit > 1 && !Wanted->constant() &&
        (isMixed(Leaves[1]) || isMixed(Leaves[2])))
      return {};
    if (exceeds(*Wanted, *Has))
      return beyond(Problem::Overrun, *Wanted, *Has, Pointer);
    if (!Wanted->fits(*Has))
      return Undecided;
    // A small number may well be meant as bytes, as may the whole other end.
    if (Unit < 2 || IsSize || !HasSize || !(Wanted->times(Unit) == Has) ||
        Wanted->constant() == 1 || Wanted->constant() == Unit ||
        (T.kindOf(Leaves[3]) == TermKind::Bytes &&
         polynomialOf(Leaves[3], T) == Wanted))
      return {};
    return {Verdict::Wrong, Problem::CountCopied, Pointer};
  }

  Verdict reach() const {
    const bool IsPartial = isMark(Problem::PartlyFilled);
    const TermId Limit = IsPartial ? T[Leaves[1]].A : Leaves[1];
    const Place Start = T.placeOf(Leaves[0]);
    if (Start.Stride || Start.Offset || T.kindOf(Limit) == TermKind::Mark ||
        T[Leaves[2]].Ingredients & HasThread)
      return {};
    // No caller can give the size of what this function has worked out.
    if (T.kindOf(Limit) == TermKind::State)
      return {T[Leaves[2]].Ingredients & (HasUnknown | HasInput)
                  ? Verdict::Right
                  : Verdict::Open};
    const auto Has = polynomialOf(Limit, T),
               Tested = polynomialOf(Leaves[2], T),
               Launched = polynomialOf(Leaves[3], T);
    if (!Has || !Tested || Has->fits(Polynomial()) || Tested->fits(*Has) ||
        (Launched && Launched->fits(*Has)))
      return {};
    const int64_t Unit = H.Detail >> 1;
    // The rest of a padded buffer is often computed on, and then ignored.
    const auto IsBeyond = [&](const Polynomial &Used) {
      if (!IsPartial || (Has->constant() == Unit && Used.constant()))
        return exceeds(Used, *Has);
      // An unknown length may be that of a list which starts with one element.
      if (Has->constant())
        return Has->constant() == Unit && !Used.fits(Polynomial()) &&
               (!(T[Leaves[2]].Ingredients & HasUnknown) ||
                polynomialOf(Leaves[4], T) == Used);
      const MaybePolynomial Twice = Has->times(2);
      return Twice && Twice->fits(Used);
    };
    // A launch of another size may be what keeps the index small.
    const bool NeedsLaunch =
        H.Detail & 1 || Tested->constant() ||
        (Launched && Launched->isMultipleOf(
                         [&](TermId Factor) { return isRoundedDown(Factor); }));
    if (!IsBeyond(*Tested) ||
        (NeedsLaunch && !(Launched && IsBeyond(*Launched))))
      return isSymbolic(Limit) || isSymbolic(Leaves[2]) ? Verdict{Verdict::Open}
                                                        : openIf(Leaves[3]);
    // The other rules tell of a size that lacks its sizeof.
    if (Unit > 1 && (T.kindOf(Limit) != TermKind::Bytes || isMixed(Limit)))
      return Has->times(Unit) == Tested && T.kindOf(Pointer) == TermKind::Object
                 ? Verdict{Verdict::Wrong, Problem::CountAllocated, Pointer}
                 : Verdict();
    return beyond(
        IsPartial                               ? Problem::PartlyFilled
        : T.kindOf(Pointer) == TermKind::Shared ? Problem::SharedTooSmall
                                                : Problem::IndexedBeyond,
        Launched && Launched->fits(*Tested) ? *Launched : *Tested, *Has,
        IsPartial                               ? Leaves[1]
        : T.kindOf(Pointer) == TermKind::Object ? Pointer
                                                : Undefined);
  }

  Verdict launch() const {
    const Term Threads = T[T.plain(Leaves[1])], Blocks = T[T.plain(Leaves[2])];
    if (Leaves[1] == False || Leaves[2] == False)
      return {Verdict::Wrong, Problem::EmptyLaunch, Undefined,
              Leaves[1] == False};
    if (Threads.Kind != TermKind::Constant || Threads.N <= H.Detail)
      return isDecidable(Leaves[1]) || isDecidable(Leaves[2])
                 ? Verdict{Verdict::Open}
                 : Verdict();
    const bool WouldFit = Blocks.Kind == TermKind::Constant &&
                          Blocks.N <= H.Detail && Blocks.N % WarpSize == 0;
    return {Verdict::Wrong,
            WouldFit ? Problem::GridAndBlockSwapped : Problem::BlockTooLarge,
            Undefined, Threads.N, H.Detail};
  }

private:
  static Verdict beyond(Problem Is, const Polynomial &Used,
                        const Polynomial &Has, TermId Cause) {
    return Used.constant() && Has.constant()
               ? Verdict{Verdict::Wrong, Is, Cause, *Used.constant(),
                         *Has.constant()}
               : Verdict{Verdict::Wrong, Is, Cause};
  }
  /// Any other further factor than the user's input may always be 1.
  bool exceeds(const Polynomial &Used, const Polynomial &Has) const {
    return Used.exceeds(Has) || overhangs(Used, Has) ||
           Used.hasFurtherFactor(Has, [&](TermId Factor) {
             return T.kindOf(Factor) == TermKind::Input;
           });
  }
  /// As "(n / d + 1) * d" does for any n, and "(n + d - 1) / d * d" for some
  /// input.
  bool overhangs(const Polynomial &Used, const Polynomial &Has) const {
    return llvm::any_of(Used.parts(), [&](const auto &Part) {
      const auto &[Factors, Coefficient] = Part;
      if (Factors.size() != 1 || !isResultOf(Operator::Divide, Factors[0]))
        return false;
      const Term Quotient = T[Factors[0]], Divisor = T[Quotient.B];
      if (Divisor.Kind != TermKind::Constant || Divisor.N < 1 ||
          Coefficient < 0 || Coefficient % Divisor.N)
        return false;
      const bool MayBeExact = Quotient.Ingredients == (HasInput | HasMeasure) &&
                              !takesRemainderOfInput();
      const MaybePolynomial Multiple = Polynomial::sum(
                                polynomialOf(Quotient.A, T),
                                Polynomial(MayBeExact ? 0 : Divisor.N - 1), -1),
                            Rest = Polynomial::sum(
                                Used, Polynomial::of(Factors[0]), -Coefficient),
                            Reached = Polynomial::sum(Rest, Multiple,
                                                      Coefficient / Divisor.N);
      return Reached && Reached->exceeds(Has);
    });
  }
  /// The program may accept only multiples.
  bool takesRemainderOfInput() const {
    return llvm::any_of(llvm::seq<TermId>(T.size()), [&](TermId Id) {
      return T[Id].Ingredients & HasInput &&
             (isResultOf(Operator::Remainder, Id) ||
              isResultOf(Operator::And, Id));
    });
  }
  bool isMark(Problem Is) const {
    return T.kindOf(Leaves[1]) == TermKind::Mark &&
           static_cast<Problem>(T[Leaves[1]].B) == Is;
  }
  bool isResultOf(Operator Code, TermId Leaf) const {
    return T.kindOf(Leaf) == TermKind::Binary &&
           static_cast<Operator>(T[Leaf].N) == Code;
  }
  /// A sum of bytes and of other numbers is judged by how it is written.
  bool isMixed(TermId Size) const {
    return T.kindOf(Size) == TermKind::Bytes && T[Size].N == 1 &&
           isResultOf(Operator::Add, T[Size].A);
  }
  bool isRoundedDown(TermId Leaf) const {
    return isResultOf(Operator::Divide, Leaf) &&
           !isResultOf(Operator::Add, T[Leaf].A) &&
           !isResultOf(Operator::Subtract, T[Leaf].A);
  }
  bool isHostContainer() const {
    const Term Memory = T[Pointer];
    return Memory.Kind == TermKind::Object && !Memory.B &&
           Space == MemorySpace::Host &&
           static_cast<Allocator>(Memory.C) == Allocator::Unknown;
  }

  bool isSymbolic(TermId Leaf) const { return T[Leaf].Ingredients & HasSymbol; }
  /// Whether a caller can make it a constant.
  bool isDecidable(TermId Leaf) const {
    return isSymbolic(Leaf) && !(T[Leaf].Ingredients & (HasUnknown | HasInput));
  }
  Verdict openIf(TermId Leaf) const {
    return {isSymbolic(Leaf) ? Verdict::Open : Verdict::Right};
  }
  bool isOnHost(TermId Leaf) const {
    const Term Memory = T[T.placeOf(Leaf).Base];
    return Memory.Space == MemorySpace::Host ||
           (Memory.Kind == TermKind::Object &&
            static_cast<Allocator>(Memory.C) == Allocator::Pinned);
  }

  /// As the size() of a container that only a caller knows.
  bool isCountOf(TermId Count, TermId Size) const {
    return H.Detail > 1 && isResultOf(Operator::Count, Count) &&
           T[Count].A == Size && T[Count].B == T.constant(H.Detail);
  }

  const Hazard &H;
  const llvm::ArrayRef<TermId> Leaves;
  Terms &T;
  const TermId Pointer;
  const MemorySpace Space;
};

} // namespace

bool isDeviceEnd(int64_t Way, bool IsSource) {
  return Way == int64_t(Direction::DeviceToDevice) ||
         Way == int64_t(IsSource ? Direction::DeviceToHost
                                 : Direction::HostToDevice);
}

Verdict verdictOn(const Hazard &H, llvm::ArrayRef<TermId> Leaves, Terms &T) {
  const Rules For(H, Leaves, T);
  switch (H.Kind) {
  case HazardKind::Dead:
  case HazardKind::Marked:
    return For.marked();
  case HazardKind::Early:
    return For.early();
  case HazardKind::Send:
    return For.send();
  case HazardKind::Free:
    return For.free();
  case HazardKind::Release:
    return For.release();
  case HazardKind::Abandon:
    return For.abandon();
  case HazardKind::Direction:
    return For.direction();
  case HazardKind::Symbol:
    return For.symbol();
  case HazardKind::Size:
    return For.size();
  case HazardKind::Launch:
    return For.launch();
  case HazardKind::Unset:
    return For.unset();
  case HazardKind::Race:
    return For.race();
  case HazardKind::Reach:
    return For.reach();
  }
  llvm_unreachable("no such hazard");
}

} // namespace gpulambda::flow
