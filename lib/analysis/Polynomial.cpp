#include "analysis/Polynomial.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace gpulambda {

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

Polynomial Polynomial::of(Variable Number) {
  Polynomial Result;
  Result.add({Number}, 1);
  return Result;
}

MaybePolynomial Polynomial::sum(const MaybePolynomial &One,
                                const MaybePolynomial &Other, int64_t Sign) {
  if (!One || !Other)
    return std::nullopt;
  Polynomial Result = *One;
  for (const auto &[Factors, Coefficient] : Other->Parts)
    if (!Result.add(Factors, llvm::checkedMul(Coefficient, Sign)))
      return std::nullopt;
  return Result;
}

MaybePolynomial Polynomial::product(const MaybePolynomial &One,
                                    const MaybePolynomial &Other) {
  if (!One || !Other)
    return std::nullopt;
  Polynomial Result;
  for (const auto &[Left, First] : One->Parts)
    for (const auto &[Right, Second] : Other->Parts) {
      Product Factors;
      std::merge(Left.begin(), Left.end(), Right.begin(), Right.end(),
                 std::back_inserter(Factors));
      if (!Result.add(Factors, llvm::checkedMul(First, Second)))
        return std::nullopt;
    }
  return Result;
}

std::optional<int64_t> Polynomial::constant() const {
  if (Parts.empty())
    return 0;
  return Parts.size() == 1 && Parts.begin()->first.empty()
             ? std::optional(Parts.begin()->second)
             : std::nullopt;
}

bool Polynomial::isMultipleOf(
    llvm::function_ref<bool(Variable)> IsFactor) const {
  return llvm::all_of(Parts, [&](const auto &Part) {
    return llvm::any_of(Part.first, IsFactor);
  });
}

bool Polynomial::fits(const Polynomial &Other) const {
  const MaybePolynomial Spare = sum(Other, *this, -1);
  return Spare && llvm::all_of(Spare->Parts, [](const auto &Part) {
           return Part.second > 0;
         });
}

bool Polynomial::exceeds(const Polynomial &Other) const {
  const MaybePolynomial Excess = sum(*this, Other, -1);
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

bool Polynomial::hasFurtherFactor(
    const Polynomial &Other,
    llvm::function_ref<bool(Variable)> IsFactor) const {
  const auto IsFurther = [&](Variable Number) {
    const MaybePolynomial Larger = product(Other, of(Number));
    return IsFactor(Number) && Larger && Larger->fits(*this);
  };
  return !Other.constant() && llvm::any_of(Parts, [&](const auto &Part) {
    return llvm::any_of(Part.first, IsFurther);
  });
}

} // namespace gpulambda
