// A size or an index as a sum of products, so that two which are written
// differently can be compared.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <map>
#include <optional>

namespace gpulambda {

class Polynomial;
/// Empty if it overflows, is too long, or is made from one that is empty.
using MaybePolynomial = std::optional<Polynomial>;

class Polynomial {
public:
  using Variable = uint32_t;
  /// Sorted, and empty for the constant.
  using Product = llvm::SmallVector<Variable, 3>;

  explicit Polynomial(int64_t Constant = 0) { add({}, Constant); }
  static Polynomial of(Variable Number);

  static MaybePolynomial sum(const MaybePolynomial &One,
                             const MaybePolynomial &Other, int64_t Sign = 1);
  static MaybePolynomial product(const MaybePolynomial &One,
                                 const MaybePolynomial &Other);
  MaybePolynomial times(int64_t Factor) const {
    return sum(Polynomial(), *this, Factor);
  }

  /// Each product with its coefficient, which is never 0.
  const std::map<Product, int64_t> &parts() const { return Parts; }
  /// Empty unless it is a constant.
  std::optional<int64_t> constant() const;
  bool operator==(const Polynomial &Other) const {
    return Parts == Other.Parts;
  }

  bool isMultipleOf(llvm::function_ref<bool(Variable)> IsFactor) const;
  /// Whether it is at most \p Other, if no number in them is negative.
  bool fits(const Polynomial &Other) const;
  /// Whether it is more than \p Other once the numbers that add to that are
  /// large. Any other number may be 0.
  bool exceeds(const Polynomial &Other) const;

  /// Whether it is at least \p Other, which is no constant, times one more
  /// number for which \p IsFactor holds.
  bool hasFurtherFactor(const Polynomial &Other,
                        llvm::function_ref<bool(Variable)> IsFactor) const;

private:
  /// False on overflow.
  bool add(const Product &Factors, std::optional<int64_t> Coefficient);

  std::map<Product, int64_t> Parts;
};

} // namespace gpulambda
