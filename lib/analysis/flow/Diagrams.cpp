// The operations on decision diagrams. Earlier atoms stand nearer the root: a
// test that comes after those of its branches would multiply their cases.
#include "analysis/flow/Terms.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda::flow {

/// Either may be 0, for no atom.
static TermId earlier(TermId One, TermId Other) {
  return One && Other ? std::min(One, Other) : One | Other;
}

TermId Terms::topAtom(TermId Value) const {
  return kindOf(Value) == TermKind::Choice ? All[Value].A : 0;
}

TermId Terms::cofactor(TermId Value, TermId Atom, bool Holds) const {
  if (topAtom(Value) != Atom)
    return Value;
  return Holds ? All[Value].B : All[Value].C;
}

TermId Terms::node(TermId Atom, TermId Then, TermId Else) {
  return Then == Else
             ? Then
             : make({TermKind::Choice, MemorySpace::Unknown, Atom, Then, Else});
}

TermId Terms::choose(TermId Condition, TermId Then, TermId Else) {
  if (Condition == True || Then == Else)
    return Then;
  if (Condition == False || isExhausted())
    return Else;
  assert(topAtom(Condition) && "not a condition");
  if (Then == True && Else == False)
    return Condition;
  if (auto Known = Chosen.find({Condition, Then, Else}); Known != Chosen.end())
    return Known->second;
  ++Work;
  const TermId Atom =
      earlier(topAtom(Condition), earlier(topAtom(Then), topAtom(Else)));
  const auto Half = [&](bool Holds) {
    return choose(cofactor(Condition, Atom, Holds), cofactor(Then, Atom, Holds),
                  cofactor(Else, Atom, Holds));
  };
  const TermId IfSo = Half(true);
  const TermId Result = node(Atom, IfSo, Half(false));
  return Chosen[{Condition, Then, Else}] = Result;
}

TermId Terms::given(TermId Value, TermId Condition) {
  if (Value == Condition)
    return Value == False ? False : True;
  if (!topAtom(Value) || !topAtom(Condition) || isExhausted())
    return Value;
  if (auto Known = Simplified.find({Value, Condition});
      Known != Simplified.end())
    return Known->second;
  ++Work;
  const TermId Atom = earlier(topAtom(Value), topAtom(Condition));
  const TermId IfSo = cofactor(Condition, Atom, true);
  const TermId IfNot = cofactor(Condition, Atom, false);
  TermId Result = Value;
  if (IfSo == False || IfNot == False) {
    Result = given(cofactor(Value, Atom, IfNot == False),
                   IfNot == False ? IfSo : IfNot);
  } else if (topAtom(Value) != Atom) {
    Result = given(Value, either(IfSo, IfNot));
  } else {
    const TermId Then = given(All[Value].B, IfSo);
    Result = node(Atom, Then, given(All[Value].C, IfNot));
  }
  return Simplified[{Value, Condition}] = Result;
}

TermId Terms::forSome(TermId Condition, uint8_t Ingredients) {
  const Term T = All[Condition];
  if (T.Kind != TermKind::Choice || !(T.Ingredients & Ingredients))
    return Condition;
  if (auto Known = Quantified.find({Condition, Ingredients});
      Known != Quantified.end())
    return Known->second;
  const TermId Then = forSome(T.B, Ingredients);
  const TermId Else = forSome(T.C, Ingredients);
  const TermId Result = All[T.A].Ingredients & Ingredients
                            ? either(Then, Else)
                            : node(T.A, Then, Else);
  return Quantified[{Condition, Ingredients}] = Result;
}

TermId Terms::forSomeOf(TermId Condition,
                        llvm::function_ref<bool(TermId Atom)> Free) {
  llvm::SmallDenseMap<TermId, TermId, 8> Done;
  const auto Visit = [&](const auto &Self, TermId Id) -> TermId {
    const Term T = All[Id];
    if (T.Kind != TermKind::Choice)
      return Id;
    if (auto Known = Done.find(Id); Known != Done.end())
      return Known->second;
    ++Work;
    const TermId Then = Self(Self, T.B);
    const TermId Else = Self(Self, T.C);
    const TermId Result =
        Free(T.A) ? either(Then, Else) : node(T.A, Then, Else);
    return Done[Id] = Result;
  };
  return Visit(Visit, Condition);
}

void Terms::forEachNode(llvm::ArrayRef<TermId> Values,
                        llvm::function_ref<void(TermId)> Visit) const {
  llvm::SmallDenseSet<TermId, 16> Seen;
  llvm::SmallVector<TermId, 16> Pending(Values);
  while (!Pending.empty()) {
    const TermId Id = Pending.pop_back_val();
    if (!Seen.insert(Id).second)
      continue;
    Visit(Id);
    if (topAtom(Id))
      Pending.append({All[Id].C, All[Id].B});
  }
}

/// The truth of the atom \p Other where \p Known holds, if that is decided.
/// Both compare one term with a constant.
static std::optional<bool> follows(Operator Known, int64_t KnownLimit,
                                   Operator Other, int64_t OtherLimit) {
  if (Known == Operator::Equal)
    return Other == Operator::Equal ? KnownLimit == OtherLimit
                                    : KnownLimit < OtherLimit;
  if (KnownLimit > OtherLimit)
    return std::nullopt;
  return Other == Operator::Less;
}

TermId Terms::lawsOf(llvm::ArrayRef<TermId> Values) {
  llvm::SmallMapVector<TermId, llvm::SmallVector<TermId, 2>, 4> BySubject;
  forEachNode(Values, [&](TermId Id) {
    ++Work;
    const TermId Atom = topAtom(Id);
    if (!Atom || (kindOf(All[Atom].B) != TermKind::Constant &&
                  kindOf(All[Atom].B) != TermKind::Code))
      return;
    if (auto &Atoms = BySubject[All[Atom].A]; !llvm::is_contained(Atoms, Atom))
      Atoms.push_back(Atom);
  });
  TermId Laws = True;
  size_t Related = 0;
  for (const auto &[Subject, Atoms] : BySubject)
    Related += Atoms.size() > 1 ? Atoms.size() : 0;
  if (Reached.exceeds(Bound::NeedConditions, Related * 4))
    return Laws;
  for (const auto &[Subject, Atoms] : BySubject)
    for (const TermId One : Atoms)
      for (const TermId Other : Atoms) {
        const Term A = All[One], B = All[Other];
        const std::optional<bool> Holds =
            follows(static_cast<Operator>(A.N), All[A.B].N,
                    static_cast<Operator>(B.N), All[B.B].N);
        if (One == Other || !Holds || kindOf(A.B) != kindOf(B.B))
          continue;
        const TermId Consequence =
            *Holds ? node(Other, True, False) : node(Other, False, True);
        Laws = both(Laws, choose(node(One, True, False), Consequence, True));
      }
  return Laws;
}

llvm::SmallVector<TermId, 2> Terms::leavesOf(TermId Value) const {
  if (!topAtom(Value))
    return {Value};
  llvm::SmallVector<TermId, 2> Leaves;
  forEachNode(Value, [&](TermId Id) {
    if (!topAtom(Id))
      Leaves.push_back(Id);
  });
  return Leaves;
}

TermId Terms::map(TermId Value, llvm::function_ref<TermId(TermId)> Replace) {
  if (!topAtom(Value))
    return Replace(Value);
  llvm::SmallDenseMap<TermId, TermId, 8> Done;
  const auto Visit = [&](const auto &Self, TermId Id) -> TermId {
    if (auto Known = Done.find(Id); Known != Done.end())
      return Known->second;
    ++Work;
    const Term T = All[Id];
    TermId Result = Undefined;
    if (T.Kind == TermKind::Choice) {
      const TermId Then = Self(Self, T.B);
      const TermId Else = Self(Self, T.C);
      Result = choose(node(T.A, True, False), Then, Else);
    } else {
      Result = Replace(Id);
    }
    return Done[Id] = Result;
  };
  return Visit(Visit, Value);
}

TermId Terms::where(TermId Value, llvm::function_ref<bool(TermId)> Wanted) {
  return map(Value, [&](TermId Leaf) { return Wanted(Leaf) ? True : False; });
}

bool Terms::mayBePointer(TermId Leaf) const {
  const Term &Base = All[objectOf(Leaf)];
  switch (Base.Kind) {
  case TermKind::Cell:
    return Base.B == sizeof(void *) && !(Base.Ingredients & HasUnknown);
  case TermKind::Parameter:
  case TermKind::Object:
  case TermKind::Global:
  case TermKind::Code:
    return true;
  default:
    return kindOf(placeOf(Leaf).Base) == TermKind::Typed;
  }
}

TermId Terms::bounded(TermId Value) {
  if (All[Value].Cases <= NumberCasesKept)
    return Value;
  // Cases that share their parts cost only as much as the parts.
  size_t Nodes = 0;
  bool HasPointer = false;
  forEachNode(Value, [&](TermId Id) {
    ++Nodes;
    HasPointer |= mayBePointer(Id);
  });
  Work += Nodes;
  if (!HasPointer)
    return Nodes > NumberCasesKept
               ? fresh({TermKind::Unknown,
                        {},
                        0,
                        (All[Value].Ingredients & HasForgotten) != 0})
               : Value;
  return Reached.exceeds(Bound::ValueCases, Nodes * (isStrained() ? 8 : 1))
             ? fresh()
             : Value;
}

TermId Terms::shortened(TermId Path) {
  if (All[Path].Cases <= (isStrained() ? 1 : 4) * NumberCasesKept)
    return Path;
  const TermId Flags = forSome(Path, HasUnknown | HasMeasure);
  return All[Flags].Cases * 2 > All[Path].Cases
             ? Path
             : both(Flags,
                    truth(fresh({TermKind::Unknown, {}, 0, 0, HasStandIn})));
}

TermId Terms::widened(TermId Condition) {
  const unsigned Kept = isStrained() ? 2 : NumberCasesKept;
  if (All[Condition].Cases <= Kept)
    return Condition;
  TermId Must = forAll(Condition, HasUnknown),
         May = forSome(Condition, HasUnknown);
  if (All[Must].Cases > Kept)
    Must = False;
  if (All[May].Cases > Kept)
    May = True;
  return Must == May ? Must : choose(truth(fresh()), May, Must);
}

} // namespace gpulambda::flow
