// A size as a sum of products, so that two which are written differently can be
// compared.
#pragma once

#include "analysis/flow/Terms.h"
#include <map>

namespace gpulambda::flow {

class Polynomial {
public:
  /// Empty if it is too long, or has a part that stands for several numbers.
  static std::optional<Polynomial> of(TermId Leaf, const Terms &T);

  /// Empty unless it is a constant.
  std::optional<int64_t> constant() const;
  std::optional<Polynomial> times(int64_t Factor) const;
  bool operator==(const Polynomial &Other) const {
    return Parts == Other.Parts;
  }

  bool isMultipleOf(llvm::function_ref<bool(TermId)> IsFactor) const;
  /// Whether it is at most \p Other, if no number in them is negative.
  bool fits(const Polynomial &Other) const;
  /// Whether it is more than \p Other once the numbers that add to that are
  /// large. Any other number may be 0.
  bool exceeds(const Polynomial &Other) const;

private:
  /// Sorted, and empty for the constant.
  using Product = llvm::SmallVector<TermId, 3>;

  /// False on overflow.
  bool add(const Product &Factors, std::optional<int64_t> Coefficient);
  std::optional<Polynomial> plus(const Polynomial &Other, int64_t Sign) const;
  std::optional<Polynomial> times(const Polynomial &Other) const;

  /// No coefficient is 0.
  std::map<Product, int64_t> Parts;
};

} // namespace gpulambda::flow
