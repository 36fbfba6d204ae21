// Where host code asks about a callable, and is answered for its placeholder.
#pragma once

#include "checks/callables/TraitQueries.h"

namespace gpulambda {

/// A question to which the host gets another answer than the device.
struct HostQuery {
  const Placeholder *Callable;
  TraitQuery Asked;
  /// The project's calls that lead there, and last the question itself or the
  /// call of the library that asks it.
  SmallVector<std::pair<SourceLocation, const NamedDecl *>, 2> Route;
};

class HostQueries {
public:
  explicit HostQueries(const Program &P);

  ArrayRef<HostQuery> all() const { return All; }
  bool isAskedAbout(const FunctionDecl &Operator) const {
    return Asked.contains(Operator.getDeclContext());
  }

private:
  std::vector<Placeholder> Callables;
  std::vector<HostQuery> All;
  llvm::DenseSet<const DeclContext *> Asked;
};

} // namespace gpulambda
