#include "analysis/flow/Polynomial.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace gpulambda::flow {

static constexpr size_t PartsKept = 32;

bool Polynomial::add(const Product &Factors,
                     std::optional<int64_t> Coefficient) {
  if (Coefficient)
    Coefficient = llvm::checkedAdd(Parts[Factors], *Coefficient);
  if (Coefficient == 0)
    Parts.erase(Factors);
  else if (Coefficient)
    Parts[Factors] = *Coefficient;
  return Coefficient && Parts.size() <= PartsKept;
}

std::optional<Polynomial> Polynomial::plus(const Polynomial &Other,
                                           int64_t Sign) const {
  Polynomial Sum = *this;
  for (const auto &[Factors, Coefficient] : Other.Parts)
    if (!Sum.add(Factors, llvm::checkedMul(Coefficient, Sign)))
      return std::nullopt;
  return Sum;
}

std::optional<Polynomial> Polynomial::times(int64_t Factor) const {
  return Polynomial().plus(*this, Factor);
}

std::optional<Polynomial> Polynomial::times(const Polynomial &Other) const {
  Polynomial Result;
  for (const auto &[Left, One] : Parts)
    for (const auto &[Right, Another] : Other.Parts) {
      Product Factors;
      std::merge(Left.begin(), Left.end(), Right.begin(), Right.end(),
                 std::back_inserter(Factors));
      if (!Result.add(Factors, llvm::checkedMul(One, Another)))
        return std::nullopt;
    }
  return Result;
}

std::optional<Polynomial> Polynomial::of(TermId Leaf, const Terms &T) {
  const Term Whole = T[Leaf];
  if (Leaf == Undefined || Whole.IsAnyElement)
    return std::nullopt;
  const auto Code = static_cast<Operator>(Whole.N);
  if (Whole.Kind == TermKind::Bytes) {
    const std::optional<Polynomial> Count = of(Whole.A, T);
    return Count ? Count->times(Whole.N) : std::nullopt;
  }
  if (Whole.Kind == TermKind::Binary &&
      llvm::is_contained(
          {Operator::Add, Operator::Subtract, Operator::Multiply}, Code)) {
    const std::optional<Polynomial> Left = of(Whole.A, T),
                                    Right = of(Whole.B, T);
    if (!Left || !Right)
      return std::nullopt;
    return Code == Operator::Multiply
               ? Left->times(*Right)
               : Left->plus(*Right, Code == Operator::Add ? 1 : -1);
  }
  Polynomial Result;
  if (Whole.Kind == TermKind::Constant)
    Result.add({}, Whole.N);
  else
    Result.add({Leaf}, 1);
  return Result;
}

std::optional<int64_t> Polynomial::constant() const {
  if (Parts.empty())
    return 0;
  return Parts.size() == 1 && Parts.begin()->first.empty()
             ? std::optional(Parts.begin()->second)
             : std::nullopt;
}

bool Polynomial::isMultipleOf(llvm::function_ref<bool(TermId)> IsFactor) const {
  return llvm::all_of(Parts, [&](const auto &Part) {
    return llvm::any_of(Part.first, IsFactor);
  });
}

bool Polynomial::fits(const Polynomial &Other) const {
  const std::optional<Polynomial> Spare = Other.plus(*this, -1);
  return Spare && llvm::all_of(Spare->Parts, [](const auto &Part) {
           return Part.second > 0;
         });
}

bool Polynomial::exceeds(const Polynomial &Other) const {
  const std::optional<Polynomial> Excess = plus(Other, -1);
  const auto IsNegative = [](const auto &Part) {
    return !Part.first.empty() && Part.second < 0;
  };
  const auto Counts = [&](const auto &Part) {
    return Part.second > 0 &&
           llvm::any_of(Other.Parts, [&](const auto &Theirs) {
             return Theirs.second > 0 &&
                    std::includes(Theirs.first.begin(), Theirs.first.end(),
                                  Part.first.begin(), Part.first.end());
           });
  };
  return Excess && llvm::none_of(Excess->Parts, IsNegative) &&
         llvm::any_of(Excess->Parts, Counts);
}

} // namespace gpulambda::flow
