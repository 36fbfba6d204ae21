// The states of memory do not tell an array's elements apart. But after
// "cudaFree(a[i])" the same expression gives the same element, as long as
// nothing is written that it reads.
#pragma once

#include "analysis/flow/Memory.h"

namespace gpulambda::flow {

class FreedElements {
public:
  FreedElements(llvm::ArrayRef<Fact> Facts,
                const std::vector<TermId> &Registers, Terms &T,
                const Memory &Contents)
      : Facts(Facts), Registers(Registers), T(T), Contents(Contents) {}

  /// From here on \p StandIn takes the place of what \p Load has just given, if
  /// \p Path holds.
  void add(Register Load, TermId StandIn, TermId Path);
  /// The same for a later \p Load, which has found \p Value.
  TermId lookUp(Register Load, TermId Value);

private:
  /// The operations of an expression, and the versions of what it reads.
  using Form = llvm::SmallVector<int64_t, 16>;
  struct Element {
    Form Source;
    TermId Value, StandIn, Path;
  };

  bool describe(Register Part, Form &Into) const;

  const llvm::ArrayRef<Fact> Facts;
  const std::vector<TermId> &Registers;
  Terms &T;
  const Memory &Contents;
  llvm::SmallVector<Element, 0> All;
};

} // namespace gpulambda::flow
