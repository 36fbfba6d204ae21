// Judges the uses of memory in one function: each is right, wrong, or left to
// the callers.
#pragma once

#include "analysis/flow/Solver.h"

namespace gpulambda::flow {

class Uses {
public:
  Uses(Solver &Whole, FunctionId Id, Terms &T, Memory &Contents)
      : Whole(Whole), Id(Id), T(T), Contents(Contents) {}

  /// Whether a use of \p Pointer on the side \p On can matter to anyone.
  bool matters(TermId Pointer, Side On) const;
  /// Whether \p Leaf is known to belong to the other side.
  bool isWrong(TermId Leaf, Side On, bool IsCode) const;

  /// \p Use is in this function's terms, and made by the fact \p By.
  void add(Need Use, Register By, bool IsInCallee);

  /// Reports what is certain, and gives the rest. With \p IsOutermost there is
  /// no caller who may know better.
  std::vector<Need> judge(bool IsOutermost);

private:
  struct Use : Need {
    Register By;
    bool IsInCallee;
  };
  /// The conditions on which uses of an object happen, and their facts.
  using Rivals = llvm::SmallVector<std::pair<TermId, Register>, 2>;

  void judgeOne(const Use &U, bool IsOutermost);
  TermId familyOf(TermId Leaf);
  void findMovingObjects();
  TermId rivalsOf(const Use &U, TermId Leaf, bool IsAlwaysWrong);
  void settle(Need N, bool IsOutermost);
  void infer(Need &N);
  void leave(Need N);

  Solver &Whole;
  const FunctionId Id;
  Terms &T;
  Memory &Contents;
  std::vector<Use> All;
  using Sameness = std::tuple<TermId, TermId, TermId, StepId, unsigned>;
  llvm::DenseMap<Sameness, size_t> UseIndex;
  llvm::DenseMap<Sameness, llvm::SmallVector<size_t, 1>> NeedIndex;
  /// By a side and the memory, or an object that holds a pointer to it.
  llvm::MapVector<std::pair<TermId, unsigned>, Rivals> ByObject, ByHolder;
  std::vector<Need> Left;
};

} // namespace gpulambda::flow
