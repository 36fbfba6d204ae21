// The values of one function, as terms over its inputs. A value that depends on
// branches is a decision diagram, and a condition is one whose leaves are 0 and
// 1. Equal terms have one id.
#pragma once

#include "analysis/flow/Facts.h"
#include "analysis/flow/Place.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"

namespace gpulambda::flow {

using TermId = uint32_t;
/// A step of a path through the program; see Paths.h.
using StepId = uint32_t;

inline constexpr TermId Undefined = 0, False = 1, True = 2;

enum class TermKind : uint8_t {
  Undefined,
  /// The number N.
  Constant,
  /// The Nth value of which nothing is known; A is 1 if it is positive, B if
  /// unseen code left it, and C is a further Ingredient.
  Unknown,
  /// The Nth value that the user of the program chooses.
  Input,
  /// Parameter N.
  Parameter,
  /// The launch::Operand N of a kernel.
  Setting,
  /// What lay at A, of size B, when the function began. N is the key of the
  /// member, if it is one, and no part of the identity.
  Cell,
  /// The address of the Nth object that was made, by the Allocator C. B is 1
  /// for a local, whose size is A.
  Object,
  /// The address of the variable N; B is 1 if other units can name it.
  Global,
  /// The pointer A, which leads to Space unless a caller knows better.
  Typed,
  /// A, moved by N and by any multiple of B below C. A C of 0 is no limit.
  Address,
  /// The function N, or the virtual table N if B is 1, as Space has it.
  Code,
  /// The address of a block's shared memory of the SharedKind N.
  Shared,
  /// The number A times N, which is written with a sizeof.
  Bytes,
  /// The Aspect N of the memory at A when the function began.
  State,
  /// The Nth event after which a use has the Problem B. A is its stream, or the
  /// bytes that it fills, and C is 1 if it is a launch.
  Mark,
  /// The Operator N on A and B. A comparison is an atom of conditions.
  Binary,
  /// B if the atom A holds, and otherwise C.
  Choice,
};

/// What a term is made of.
enum Ingredient : uint8_t {
  HasUnknown = 1,
  HasInput = 2,
  /// A parameter or a cell, which a caller supplies.
  HasSymbol = 4,
  /// Arithmetic, or a comparison other than that of a flag with a constant.
  HasMeasure = 8,
  /// A flag that unseen code may have changed.
  HasForgotten = 16,
  HasThread = 32,
  /// A stand-in for a long condition. Paths that exclude each other may then
  /// seem not to.
  HasStandIn = 64,
};

struct Term {
  TermKind Kind = TermKind::Undefined;
  MemorySpace Space = MemorySpace::Unknown;
  uint32_t A = 0, B = 0, C = 0;
  int64_t N = 0;
  /// Where memory was made, or a cell first loaded. No part of the identity.
  StepId Origin = None;
  uint8_t Ingredients = 0;
  /// It is made from an element, not known which, of an array.
  bool IsAnyElement = false;
  /// The length of the longest chain of cells or of arithmetic.
  uint8_t Depth = 0;
  /// The number of leaves, were no part shared.
  uint16_t Cases = 1;

  /// How many of A, B and C are terms.
  unsigned arity() const;
  uint32_t operand(unsigned I) const { return I == 0 ? A : I == 1 ? B : C; }
};

/// What may free the memory at \p Base.
inline Allocator allocatorOf(const Term &Base) {
  return Base.Space == MemorySpace::Host ? Allocator::Host
         : Base.Kind == TermKind::Object ? static_cast<Allocator>(Base.C)
                                         : Allocator::Unknown;
}

class Terms {
public:
  /// For a function of so many facts. Each of the members \p Streams only ever
  /// holds a stream that was created for it.
  Terms(size_t Facts, const llvm::DenseSet<Key> &Streams);

  /// By value, since making a term may move the others.
  Term operator[](TermId Id) const { return All[Id]; }
  TermKind kindOf(TermId Id) const { return All[Id].Kind; }
  size_t size() const { return All.size(); }

  /// For a term that needs no simplification.
  TermId make(Term T);
  TermId constant(int64_t N);
  /// One that equals no other; an Unknown, an Input or an Object.
  TermId fresh(Term Like = {TermKind::Unknown});
  TermId cell(TermId Address, uint32_t Size, Key Member, StepId Origin);
  TermId typed(TermId Pointer, MemorySpace Space, StepId Origin);

  Place placeOf(TermId Leaf) const;
  TermId address(const Place &Where);
  /// \p Pointer, moved as the offset and the stride of \p By say.
  TermId moved(TermId Pointer, const Place &By);
  /// The object that \p Leaf points into, whatever its type says.
  TermId objectOf(TermId Leaf) const;
  /// The parameter, variable or other term that a chain of cells starts at.
  TermId rootOf(TermId Leaf) const;

  /// In a method, whether it points into the object.
  bool isInFirstParameter(TermId Leaf) const {
    const Term Object = All[objectOf(Leaf)];
    return Object.Kind == TermKind::Parameter && !Object.N;
  }

  TermId thread() {
    return fresh({TermKind::Unknown, MemorySpace::Unknown, 0, 0, HasThread});
  }
  /// An unknown number that exceeds \p Value.
  TermId above(TermId Value);
  bool isPositive(TermId Leaf) const {
    return kindOf(Leaf) == TermKind::Unknown && All[Leaf].A;
  }
  TermId bytes(TermId Count, int64_t Unit);
  /// \p Leaf as a number, however it is written.
  TermId plain(TermId Leaf);
  TermId binary(Operator Code, TermId Left, TermId Right);
  /// Work on the default streams, which are small numbers, is ordered with all.
  TermId isOwnStream(TermId Stream) {
    return binary(Operator::Less, constant(2), Stream);
  }
  /// The condition that \p Value is not 0.
  TermId truth(TermId Value);

  TermId choose(TermId Condition, TermId Then, TermId Else);
  TermId both(TermId A, TermId B) { return choose(A, B, False); }
  TermId either(TermId A, TermId B) { return choose(A, True, B); }
  TermId negate(TermId A) { return choose(A, False, True); }
  bool implies(TermId A, TermId B) { return choose(A, B, True) == True; }
  /// A simpler value that equals \p Value wherever \p Condition holds.
  TermId given(TermId Value, TermId Condition);
  /// Whether \p Condition holds for some truth of the atoms that have one of
  /// \p Ingredients.
  TermId forSome(TermId Condition, uint8_t Ingredients);
  TermId forAll(TermId Condition, uint8_t Ingredients) {
    return negate(forSome(negate(Condition), Ingredients));
  }
  /// As forSome, for the atoms that are \p Free.
  TermId forSomeOf(TermId Condition,
                   llvm::function_ref<bool(TermId Atom)> Free);
  TermId forAllOf(TermId Condition,
                  llvm::function_ref<bool(TermId Atom)> Free) {
    return negate(forSomeOf(negate(Condition), Free));
  }
  /// What arithmetic says about the atoms of \p Values, as that x < 1 implies
  /// x < 2.
  TermId lawsOf(llvm::ArrayRef<TermId> Values);

  llvm::SmallVector<TermId, 2> leavesOf(TermId Value) const;
  bool mayBe(TermKind Kind, TermId Value) const {
    return llvm::any_of(leavesOf(Value),
                        [&](TermId Leaf) { return kindOf(Leaf) == Kind; });
  }
  /// \p Value with each leaf replaced by what \p Replace makes of it.
  TermId map(TermId Value, llvm::function_ref<TermId(TermId)> Replace);
  /// The condition that \p Value is a leaf which is \p Wanted.
  TermId where(TermId Value, llvm::function_ref<bool(TermId)> Wanted);
  /// \p Value, or an unknown one if it has too many cases.
  TermId bounded(TermId Value);
  /// \p Condition, or a short one in which an unknown stands for its details.
  TermId widened(TermId Condition);

  /// \p Path, or if it is long, some unknown part of the paths with its flags.
  TermId shortened(TermId Path);

  /// Whether it would cost too much to combine two conditions.
  bool isTangled(TermId One, TermId Other) {
    return One != Other && std::min(All[One].Cases, All[Other].Cases) > 2 &&
           Reached.exceeds(Bound::ValueCases,
                           size_t(All[One].Cases + All[Other].Cases) *
                               (isStrained() ? 8 : 1));
  }

  /// Once this is so, results mean nothing.
  bool isExhausted() const { return Work > Allowance; }
  size_t work() const { return Work; }
  void spend(size_t Steps) { Work += Steps; }
  BoundCounts &reached() { return Reached; }

private:
  /// A flag has few cases. A number with more is data, and decides nothing.
  static constexpr unsigned NumberCasesKept = 12;

  /// Whether so much work is spent that less detail is kept from here on.
  bool isStrained() const { return Work > Allowance / 8; }
  bool mayBePointer(TermId Leaf) const;
  TermId topAtom(TermId Value) const;
  TermId cofactor(TermId Value, TermId Atom, bool Holds) const;
  TermId node(TermId Atom, TermId Then, TermId Else);
  TermId atom(Operator Code, TermId Left, TermId Right);
  TermId equal(TermId Left, TermId Right);
  TermId less(TermId Left, TermId Right);
  TermId arithmetic(Operator Code, TermId Left, TermId Right);
  TermId sizeArithmetic(Operator Code, TermId Left, TermId Right);
  bool isCreatedStream(const Term &Value) const {
    return Value.Kind == TermKind::Cell && Value.N && Streams.contains(Value.N);
  }
  TermId after(TermId State, TermId Stream);
  TermId isUnshared(TermId Pointer);
  void forEachNode(llvm::ArrayRef<TermId> Values,
                   llvm::function_ref<void(TermId)> Visit) const;

  using Triple = std::tuple<TermId, TermId, TermId>;
  using Identity = std::tuple<uint64_t, uint64_t, int64_t>;
  /// Most of the solver's time goes to these tables, and LLVM's hash of a tuple
  /// is slow.
  template <class Key> struct QuickHash : llvm::DenseMapInfo<Key> {
    static unsigned getHashValue(const Key &Parts) {
      constexpr uint64_t GoldenRatio = 0x9e3779b97f4a7c15;
      const auto &[A, B, C] = Parts;
      const auto Mix = [](uint64_t X) { return (X ^ X >> 32) * GoldenRatio; };
      return Mix(Mix(Mix(A) + B) + C) >> 32;
    }
  };

  static constexpr size_t WorkForEachFact = 100;

  const size_t Allowance;
  const llvm::DenseSet<Key> &Streams;
  BoundCounts Reached;
  std::vector<Term> All;
  llvm::DenseMap<Identity, TermId, QuickHash<Identity>> Ids;
  /// Most terms are choices, which have shorter keys.
  llvm::DenseMap<Triple, TermId, QuickHash<Triple>> Choices, Chosen;
  llvm::DenseMap<std::pair<TermId, TermId>, TermId> Simplified, Quantified;
  size_t Work = 0;
};

} // namespace gpulambda::flow
