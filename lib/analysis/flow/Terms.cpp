// Makes and simplifies the leaves. Diagrams.cpp has the decisions.
#include "analysis/flow/Terms.h"
#include <numeric>

namespace gpulambda::flow {

/// Longer arithmetic decides nothing that an unknown value would not.
static constexpr unsigned ArithmeticKept = 12;

unsigned Term::arity() const {
  switch (Kind) {
  case TermKind::Cell:
  case TermKind::Typed:
  case TermKind::Address:
  case TermKind::Bytes:
  case TermKind::State:
  case TermKind::Mark:
    return 1;
  case TermKind::Binary:
    return 2;
  case TermKind::Choice:
    return 3;
  default:
    return 0;
  }
}

Terms::Terms(size_t Facts, const llvm::DenseSet<Key> &Streams)
    : Allowance(limitOf(Bound::FunctionWork) + Facts * WorkForEachFact),
      Streams(Streams) {
  make({TermKind::Undefined});
  constant(0);
  constant(1);
}

static uint8_t ownIngredient(TermKind Kind) {
  switch (Kind) {
  case TermKind::Unknown:
    return HasUnknown;
  case TermKind::Input:
    return HasInput;
  case TermKind::Parameter:
  case TermKind::Setting:
  case TermKind::Cell:
  case TermKind::State:
    return HasSymbol;
  default:
    return 0;
  }
}

TermId Terms::make(Term T) {
  const auto Pack = [](uint64_t High, uint64_t Low) {
    return High << 32 | Low;
  };
  const unsigned Tag = unsigned(T.Kind) << 8 | unsigned(T.Space);
  const bool IsCell = T.Kind == TermKind::Cell;
  const TermId Next = All.size();
  const TermId Id =
      T.Kind == TermKind::Choice
          ? Choices.try_emplace({T.A, T.B, T.C}, Next).first->second
          : Ids.try_emplace({Pack(Tag, T.A), Pack(T.B, T.C), IsCell ? 0 : T.N},
                            Next)
                .first->second;
  if (Id != Next) {
    Term &Known = All[Id];
    if (Known.Origin == None)
      Known.Origin = T.Origin;
    if (IsCell && !Known.N)
      Known.N = T.N;
    return Id;
  }
  ++Work;
  T.Ingredients = ownIngredient(T.Kind);
  if (T.Kind == TermKind::Binary &&
      (static_cast<Operator>(T.N) != Operator::Equal ||
       (kindOf(T.B) != TermKind::Constant && kindOf(T.B) != TermKind::Code)))
    T.Ingredients = HasMeasure;
  T.Depth = 0;
  T.IsAnyElement = T.Kind == TermKind::Address && T.B;
  for (unsigned I = 0; I < T.arity(); ++I) {
    T.Ingredients |= All[T.operand(I)].Ingredients;
    T.IsAnyElement |= All[T.operand(I)].IsAnyElement;
    T.Depth = std::max(T.Depth, All[T.operand(I)].Depth);
  }
  if (T.Kind == TermKind::Unknown && T.B)
    T.Ingredients |= HasForgotten;
  if (T.Kind == TermKind::Unknown)
    T.Ingredients |= T.C;
  if (T.Kind == TermKind::Binary && T.Ingredients & HasMeasure)
    T.Ingredients &= ~HasForgotten;
  T.Depth += T.Kind == TermKind::Cell || T.Kind == TermKind::Binary ||
             T.Kind == TermKind::State;
  T.Cases = T.Kind == TermKind::Choice
                ? std::min(All[T.B].Cases + All[T.C].Cases, UINT16_MAX)
                : 1;
  All.push_back(T);
  return Id;
}

TermId Terms::constant(int64_t N) {
  Term T{TermKind::Constant};
  T.N = N;
  return make(T);
}

TermId Terms::fresh(Term Like) {
  Like.N = static_cast<int64_t>(All.size());
  return make(Like);
}

TermId Terms::cell(TermId Address, uint32_t Size, Key Member, StepId Origin) {
  if (Reached.exceeds(Bound::PointerDepth, All[Address].Depth + 1))
    return fresh();
  return make({TermKind::Cell, MemorySpace::Unknown, Address, Size, 0,
               static_cast<int64_t>(Member), Origin});
}

TermId Terms::typed(TermId Pointer, MemorySpace Space, StepId Origin) {
  return map(Pointer, [&](TermId Leaf) {
    Place Where = placeOf(Leaf);
    // The runtime gives the true address for a shadow.
    if (All[Where.Base].Space == MemorySpace::Shadow &&
        Space == MemorySpace::Device)
      return address({objectOf(Leaf), Where.Offset, Where.Stride, Where.Reach});
    const TermKind Kind = kindOf(Where.Base);
    if (Space != MemorySpace::Shadow && Kind != TermKind::Cell &&
        Kind != TermKind::Parameter && Kind != TermKind::Unknown &&
        Kind != TermKind::Undefined)
      return Leaf;
    // A shadow is reported where it is named, so each mention has its own.
    Where.Base = make({TermKind::Typed, Space,
                       Where.Base == Undefined ? fresh() : Where.Base, 0, 0,
                       Space == MemorySpace::Shadow ? Origin : 0, Origin});
    return address(Where);
  });
}

Place Terms::placeOf(TermId Leaf) const {
  const Term &T = All[Leaf];
  return T.Kind == TermKind::Address ? Place{T.A, T.N, T.B, T.C} : Place{Leaf};
}

TermId Terms::address(const Place &Where) {
  const TermKind Kind = kindOf(Where.Base);
  if ((!Where.Offset && !Where.Stride) || Kind == TermKind::Undefined ||
      Kind == TermKind::Constant)
    return Where.Base;
  return make({TermKind::Address, MemorySpace::Unknown, Where.Base,
               Where.Stride, Where.Reach, Where.Offset});
}

TermId Terms::moved(TermId Pointer, const Place &By) {
  if (!By.Offset && !By.Stride)
    return Pointer;
  return map(Pointer,
             [&](TermId Leaf) { return address(placeOf(Leaf).moved(By)); });
}

TermId Terms::objectOf(TermId Leaf) const {
  const TermId Base = placeOf(Leaf).Base;
  return kindOf(Base) == TermKind::Typed ? All[Base].A : Base;
}

TermId Terms::rootOf(TermId Leaf) const {
  while (All[Leaf].arity() == 1)
    Leaf = All[Leaf].A;
  return Leaf;
}

TermId Terms::above(TermId Value) {
  const bool IsNatural = llvm::all_of(leavesOf(Value), [&](TermId Leaf) {
    return isPositive(Leaf) ||
           (kindOf(Leaf) == TermKind::Constant && All[Leaf].N >= 0);
  });
  return fresh({TermKind::Unknown, MemorySpace::Unknown, IsNatural});
}

TermId Terms::bytes(TermId Count, int64_t Unit) {
  return map(Count, [&](TermId Leaf) {
    return Leaf == Undefined ? Undefined
                             : make({TermKind::Bytes, MemorySpace::Unknown,
                                     plain(Leaf), 0, 0, Unit});
  });
}

TermId Terms::plain(TermId Leaf) {
  const Term Size = All[Leaf];
  return Size.Kind == TermKind::Bytes
             ? arithmetic(Operator::Multiply, Size.A, constant(Size.N))
             : Leaf;
}

TermId Terms::after(TermId State, TermId Stream) {
  return map(State, [&](TermId Leaf) {
    const Term Work = All[Leaf];
    if (Work.Kind == TermKind::Mark)
      return choose(both(both(isOwnStream(Work.A), isOwnStream(Stream)),
                         negate(binary(Operator::Equal, Work.A, Stream))),
                    Leaf, Undefined);
    return Stream != False && Work.Ingredients & HasSymbol &&
                   Work.Depth < ArithmeticKept
               ? make({TermKind::Binary, MemorySpace::Unknown, Leaf, Stream, 0,
                       static_cast<int64_t>(Operator::After)})
               : Undefined;
  });
}

TermId Terms::isUnshared(TermId Pointer) {
  return map(Pointer, [&](TermId Leaf) {
    const TermId Base = placeOf(Leaf).Base;
    if (All[Base].Space == MemorySpace::Managed)
      return False;
    return All[Base].Ingredients == HasSymbol
               ? atom(Operator::IsUnshared, Base, Undefined)
               : True;
  });
}

TermId Terms::binary(Operator Code, TermId Left, TermId Right) {
  if (Code == Operator::IsUnshared)
    return isUnshared(Left);
  if (Code == Operator::After)
    return after(Left, Right);
  const bool IsComparison = Code == Operator::Equal || Code == Operator::Less;
  const size_t Cases = size_t(All[Left].Cases) * All[Right].Cases;
  // A test against one value has no more cases than what it tests.
  if (Cases > NumberCasesKept && !(IsComparison && All[Right].Cases == 1))
    return IsComparison ? truth(fresh()) : fresh();
  return map(Left, [&](TermId L) {
    return map(Right, [&](TermId R) {
      if (L == Undefined || R == Undefined)
        return IsComparison ? truth(fresh()) : fresh();
      return Code == Operator::Equal  ? equal(plain(L), plain(R))
             : Code == Operator::Less ? less(plain(L), plain(R))
                                      : sizeArithmetic(Code, L, R);
    });
  });
}

TermId Terms::truth(TermId Value) {
  return map(Value, [&](TermId Leaf) {
    return negate(equal(Leaf == Undefined ? fresh() : plain(Leaf), False));
  });
}

TermId Terms::atom(Operator Code, TermId Left, TermId Right) {
  return node(make({TermKind::Binary, MemorySpace::Unknown, Left, Right, 0,
                    static_cast<int64_t>(Code)}),
              True, False);
}

static bool isAddress(TermKind Kind) {
  return Kind == TermKind::Object || Kind == TermKind::Global ||
         Kind == TermKind::Code;
}

TermId Terms::equal(TermId Left, TermId Right) {
  if (kindOf(Left) == TermKind::Constant)
    std::swap(Left, Right);
  const Term L = All[objectOf(Left)], R = All[objectOf(Right)];
  if (isCreatedStream(L) && R.N &&
      (R.Kind == TermKind::Constant || (isCreatedStream(R) && L.N != R.N)))
    return False;
  // One term stands for all the elements, which may differ.
  if ((L.IsAnyElement || R.IsAnyElement) && L.Kind != TermKind::Code &&
      R.Kind != TermKind::Code)
    return truth(fresh());
  if (R.Kind == TermKind::Constant) {
    if (L.Kind == TermKind::Constant || isAddress(L.Kind))
      return Left == Right ? True : False;
    if (isPositive(Left) && R.N <= 0)
      return False;
    return atom(Operator::Equal, objectOf(Left), Right);
  }
  if (L.Kind == TermKind::Code && R.Kind == TermKind::Code)
    return L.N == R.N && L.B == R.B ? True : False;
  const Place From = placeOf(Left), To = placeOf(Right);
  const bool IsOneObject = objectOf(Left) == objectOf(Right) &&
                           All[From.Base].Space == All[To.Base].Space;
  if (isAddress(L.Kind) && isAddress(R.Kind) && !IsOneObject)
    return False;
  if (From.Stride || To.Stride)
    return truth(fresh());
  if (IsOneObject)
    return From.Offset == To.Offset ? True : False;
  if (L.Kind == TermKind::Code || (R.Kind != TermKind::Code && Right < Left))
    std::swap(Left, Right);
  return atom(Operator::Equal, Left, Right);
}

TermId Terms::less(TermId Left, TermId Right) {
  const Term L = All[Left], R = All[Right];
  if (R.Kind == TermKind::Constant &&
      (isAddress(kindOf(objectOf(Left))) || isCreatedStream(L) ||
       (isPositive(Left) && R.N <= 1)))
    return False;
  if (L.IsAnyElement || R.IsAnyElement)
    return truth(fresh());
  if (L.Kind == TermKind::Constant && R.Kind == TermKind::Constant)
    return L.N < R.N ? True : False;
  // The constant of an atom stands on the right.
  if (L.Kind == TermKind::Constant)
    return L.N == INT64_MAX ? False : negate(less(Right, constant(L.N + 1)));
  if (R.Kind == TermKind::Constant)
    return atom(Operator::Less, objectOf(Left), Right);
  return Left == Right ? False : atom(Operator::Less, Left, Right);
}

/// What is worked out from a size is a size, but for a ratio of two.
TermId Terms::sizeArithmetic(Operator Code, TermId Left, TermId Right) {
  const Term L = All[Left], R = All[Right];
  const bool IsLeft = L.Kind == TermKind::Bytes,
             IsRight = R.Kind == TermKind::Bytes;
  if (Code == Operator::Count && L.Kind != TermKind::State)
    return IsLeft && L.N == R.N ? L.A : fresh();
  if (!IsLeft && !IsRight)
    return arithmetic(Code, Left, Right);
  if (Code == Operator::Multiply)
    return IsLeft ? bytes(arithmetic(Code, L.A, plain(Right)), L.N)
                  : bytes(arithmetic(Code, Left, R.A), R.N);
  const bool HasOneUnit = IsLeft && IsRight && L.N == R.N;
  if (HasOneUnit && Code == Operator::Divide)
    return arithmetic(Code, L.A, R.A);
  if (HasOneUnit && Code == Operator::Add)
    return bytes(arithmetic(Code, L.A, R.A), L.N);
  const TermId Number = arithmetic(Code, plain(Left), plain(Right));
  return IsRight && Code == Operator::Divide ? Number : bytes(Number, 1);
}

TermId Terms::arithmetic(Operator Code, TermId Left, TermId Right) {
  const Term L = All[Left], R = All[Right];
  if (L.Kind == TermKind::Constant && R.Kind == TermKind::Constant) {
    const std::optional<int64_t> Folded = fold(Code, L.N, R.N);
    return Folded ? constant(*Folded) : fresh();
  }
  if ((Code == Operator::Multiply || Code == Operator::And) &&
      (Left == False || Right == False))
    return False;
  if (Right == True && (Code == Operator::Multiply || Code == Operator::Divide))
    return Left;
  if (Left == True && Code == Operator::Multiply)
    return Right;
  if ((L.Ingredients | R.Ingredients) & HasThread)
    return thread();
  if (std::max(L.Depth, R.Depth) >= ArithmeticKept ||
      isAddress(kindOf(objectOf(Left))) || isAddress(kindOf(objectOf(Right))))
    return fresh();
  return make({TermKind::Binary, MemorySpace::Unknown, Left, Right, 0,
               static_cast<int64_t>(Code)});
}

} // namespace gpulambda::flow
