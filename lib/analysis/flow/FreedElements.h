// The states of memory do not tell an array's elements apart. But after
// "cudaFree(a[i])" the same expression gives the same element, as long as
// nothing that it is made of changes.
#pragma once

#include "analysis/flow/Terms.h"

namespace gpulambda::flow {

class FreedElements {
public:
  FreedElements(llvm::ArrayRef<Fact> Facts,
                const std::vector<TermId> &Registers, Terms &T)
      : Facts(Facts), Registers(Registers), T(T) {}

  /// From here on \p StandIn is what the fact \p Load has just given, if \p
  /// Path holds.
  void add(Register Load, TermId StandIn, TermId Path);
  /// The same for a later \p Load, which has found \p Value.
  TermId lookUp(Register Load, TermId Value);
  void noteStore(Register Address);

private:
  struct Expression {
    /// Its operations, and the values of its leaves.
    llvm::SmallVector<int64_t, 16> Form;
    llvm::SmallVector<Register, 2> Locals;
  };
  struct Element {
    Expression Address;
    TermId Value, StandIn, Path;
  };

  bool describe(Register Part, Expression &Into) const;

  const llvm::ArrayRef<Fact> Facts;
  const std::vector<TermId> &Registers;
  Terms &T;
  llvm::SmallVector<Element, 0> All;
};

} // namespace gpulambda::flow
