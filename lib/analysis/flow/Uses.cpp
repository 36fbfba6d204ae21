#include "analysis/flow/Uses.h"

namespace gpulambda::flow {

/// More only lengthen a finding's notes.
static constexpr size_t OthersKept = 3;
/// Code that picks a side does so in a few places.
static constexpr size_t RivalsKept = 32;

/// Of a longer condition only the flags are left to the callers.
static constexpr unsigned CasesKept = 6;

static auto samenessOf(const Need &N) {
  return std::tuple(N.Pointer, N.Reached, N.Certain, N.Gate,
                    unsigned(N.On) << 2 | N.IsCode << 1 | N.HasCrossed);
}

static void addOthers(Need &To, const Need &From) {
  To.Others.push_back(From.Path);
  append_range(To.Others, From.Others);
  To.Others.truncate(std::min(To.Others.size(), OthersKept));
}

bool Uses::isWrong(TermId Leaf, Side On, bool IsCode) const {
  const Term Base = T[T.placeOf(Leaf).Base];
  return (Base.Kind == TermKind::Code) == IsCode &&
         (Base.Space == ownSpaceOf(opposite(On)) ||
          Base.Space == MemorySpace::Shadow);
}

bool Uses::matters(TermId Pointer, Side On) const {
  const Term Base = T[T.placeOf(Pointer).Base];
  switch (Base.Kind) {
  case TermKind::Undefined:
  case TermKind::Constant:
  case TermKind::Binary:
  case TermKind::Shared:
    return false;
  case TermKind::Object:
    return !Base.B || isWrong(Pointer, On, false);
  default:
    return true;
  }
}

/// Code that picks a side does so for all the elements of an array of pointers,
/// so the first stands for each.
TermId Uses::familyOf(TermId Leaf) {
  const TermId Object = T.objectOf(Leaf);
  Term Cell = T[Object];
  if (Cell.Kind != TermKind::Cell || !Cell.IsAnyElement)
    return Object;
  const Place Where = T.placeOf(Cell.A);
  return T.cell(T.address({familyOf(Where.Base),
                           Where.Stride ? modulo(Where.Offset, Where.Stride)
                                        : Where.Offset}),
                Cell.B, Cell.N, Cell.Origin);
}

void Uses::add(Need N, Register By, bool IsInCallee) {
  N.Pointer = T.map(T.given(N.Pointer, N.Reached), [&](TermId Leaf) {
    const TermId Base = T.placeOf(Leaf).Base;
    if (N.IsCode)
      return Base;
    const TermId Registered = Contents.isRegistered(Base, N.Reached);
    return Registered == False
               ? Base
               : T.choose(Registered,
                          T.fresh({TermKind::Object, MemorySpace::Managed}),
                          Base);
  });
  const auto [Known, IsNew] = UseIndex.try_emplace(samenessOf(N), All.size());
  if (!IsNew)
    return addOthers(All[Known->second], N);
  for (const TermId Leaf : T.leavesOf(N.Pointer))
    if (Rivals &Of = ByObject[{familyOf(Leaf), unsigned(N.On)}];
        Of.size() < RivalsKept)
      Of.emplace_back(N.Reached, By);
  All.push_back({std::move(N), By, IsInCallee});
}

/// An object that moves one of its buffers between the sides moves them all.
void Uses::findMovingObjects() {
  for (const auto &[Name, OnDevice] : ByObject) {
    const auto [Pointer, On] = Name;
    if (On != unsigned(Side::Device) || T.kindOf(Pointer) != TermKind::Cell)
      continue;
    const auto *OnHost = ByObject.find({Pointer, unsigned(Side::Host)});
    if (OnHost == ByObject.end())
      continue;
    const TermId Holder = T.objectOf(T[Pointer].A);
    ByHolder.try_emplace({Holder, unsigned(Side::Device)}, OnDevice);
    ByHolder.try_emplace({Holder, unsigned(Side::Host)}, OnHost->second);
  }
}

/// Code that uses one pointer on either side, but never on both, picks the side
/// that suits it. Gives the paths on which it picks the other than \p U.
TermId Uses::rivalsOf(const Use &U, TermId Leaf, bool IsAlwaysWrong) {
  TermId Instead = U.Instead;
  const TermId Family = familyOf(Leaf);
  Rivals Others = ByObject.lookup({Family, unsigned(opposite(U.On))});
  if (Others.empty() && T.kindOf(Family) == TermKind::Cell)
    Others =
        ByHolder.lookup({T.objectOf(T[Family].A), unsigned(opposite(U.On))});
  for (const auto &[Reached, By] : Others)
    if ((!IsAlwaysWrong || (By == U.By && U.IsInCallee)) &&
        (T.both(Reached, U.Reached) == False ||
         T.both(T.both(Reached, U.Reached), T.lawsOf({Reached, U.Reached})) ==
             False))
      Instead = T.either(Instead, Reached);
  return Instead;
}

void Uses::judgeOne(const Use &U, bool IsOutermost) {
  const auto IsUnused = [&](TermId Leaf) {
    return Leaf == Undefined || T.kindOf(Leaf) == TermKind::Constant;
  };
  const auto IsWrong = [&](TermId Leaf) {
    return isWrong(Leaf, U.On, U.IsCode);
  };
  for (const TermId Leaf : T.leavesOf(U.Pointer)) {
    const Term What = T[Leaf];
    const bool IsOpen = What.Kind == TermKind::Parameter ||
                        What.Kind == TermKind::Cell ||
                        What.Kind == TermKind::Unknown;
    if (!IsOpen && !IsWrong(Leaf)) {
      if (U.IsInferred && What.Space != MemorySpace::Unknown)
        Whole.excuse(U);
      continue;
    }
    const TermId Laws = T.lawsOf({U.Reached, U.Certain, U.Pointer});
    // A flag most likely is as it was when it chose the memory.
    const auto MayHaveChosen = [&](TermId Atom) {
      return T[Atom].Ingredients & HasForgotten &&
             (What.Kind != TermKind::Object || T.rootOf(T[Atom].A) > Leaf);
    };
    const TermId Reached =
        T.both(T.both(T.forAllOf(U.Reached, MayHaveChosen), Laws),
               T.negate(T.where(U.Pointer, IsUnused)));
    const TermId IsThis =
        T.where(U.Pointer, [&](TermId L) { return L == Leaf; });
    const TermId IsNoBetter =
        T.where(U.Pointer, [&](TermId L) { return L == Leaf || IsWrong(L); });
    const TermId Instead = rivalsOf(U, Leaf, !IsOpen && U.Pointer == Leaf);
    // Two tests of what the user chose may agree in a way that is not seen.
    const uint8_t Blurred =
        T[Reached].Cases > CasesKept ? HasUnknown | HasMeasure : HasUnknown;
    const uint8_t Doubtful = Blurred | (Instead != False ? HasInput : 0);
    TermId Certain =
        T.both(T.forSome(T.both(Reached, IsThis), Doubtful),
               T.forAll(T.choose(Reached, T.both(IsNoBetter, U.Certain), True),
                        Doubtful));
    if (const TermId There = T.forSome(Instead, Blurred); There != False) {
      // If no caller can tell which side is picked, either may be right.
      const TermId Here = T.forSome(Reached, Blurred);
      if (T.both(T.both(Here, There), T.lawsOf({Here, There})) != False)
        continue;
      Certain = T.both(Certain, T.negate(There));
    }
    Need N = U;
    N.Pointer = Leaf;
    N.Instead = T.forSome(Instead, Blurred | HasInput);
    N.Reached = T.forSome(Reached, Blurred | HasInput);
    // Then any other path may be one that picks the other side.
    if (T[N.Instead].Cases > CasesKept)
      N.Instead = T.negate(N.Reached);
    N.Certain = T.given(T.forSome(Certain, HasInput), N.Reached);
    if (N.Reached != False && N.Certain != False)
      settle(std::move(N), IsOutermost);
  }
}

void Uses::settle(Need N, bool IsOutermost) {
  const Function &Body = *Whole.program().definitions()[Id].Body;
  const Term What = T[N.Pointer];
  const bool IsManifest =
      N.Certain == True &&
      (N.On == Side::Device ? N.HasCrossed : !Body.RunsOnDevice);
  if (isWrong(N.Pointer, N.On, N.IsCode)) {
    const bool MayBeRegistered =
        N.On == Side::Device && !IsOutermost &&
        Whole.program().registersMemory() &&
        (What.Kind == TermKind::Global || What.Kind == TermKind::Typed);
    if (IsManifest && !MayBeRegistered)
      return Whole.report(N, What.Origin, Id);
    return leave(std::move(N));
  }
  if (IsManifest && !N.IsInferred && !N.IsCode)
    infer(N);
  if (!(What.Ingredients & HasUnknown))
    leave(std::move(N));
}

/// Offers \p N to be judged by what holds for any caller.
void Uses::infer(Need &N) {
  const Term What = T[N.Pointer];
  if (N.On == Side::Device) {
    const Path Way = Whole.paths()[N.Path];
    if (Way.front().Crosses && Way.front().Via.role() == Role::ThisCapture) {
      N.IsInferred = true;
      return Whole.reportUnlessPlaced(N, Way.front().Via->Class, Id);
    }
  }
  if (What.Kind == TermKind::Cell && What.N) {
    N.IsInferred = true;
    Whole.reportIfAlways(N, What.N, Id);
  }
}

void Uses::leave(Need N) {
  Need Unconditional = N;
  Unconditional.Reached = Unconditional.Certain = True;
  auto &Alike = NeedIndex[samenessOf(Unconditional)];
  for (const size_t Index : Alike) {
    Need &Known = Left[Index];
    if (Known.Reached == N.Reached && Known.Certain == N.Certain)
      return addOthers(Known, N);
    if (Known.Certain == True && T.implies(N.Reached, Known.Reached))
      return;
  }
  if (T.reached().exceeds(
          Bound::NeedConditions,
          std::max<size_t>(Alike.size() * CasesKept,
                           T[N.Reached].Cases + T[N.Certain].Cases)))
    return;
  Alike.push_back(Left.size());
  Left.push_back(std::move(N));
}

std::vector<Need> Uses::judge(bool IsOutermost) {
  findMovingObjects();
  for (const Use &U : All)
    if (!T.isExhausted())
      judgeOne(U, IsOutermost);
  if (T.reached().exceeds(Bound::SummaryNeeds, Left.size()))
    Left.resize(limitOf(Bound::SummaryNeeds));
  return std::move(Left);
}

} // namespace gpulambda::flow
