// Fixes that attach properties to a SYCL kernel.
#pragma once

#include "checks/sycl/SyclProperties.h"
#include "source/SourceText.h"

namespace gpulambda {

/// Gives \p Broken the form that the runtime can call.
Fix repairGetter(const Getter &Broken, const Program &P);

/// Adds a get() to each functor between a launch and the kernel in \p Hidden.
Fix forwardProperties(const HiddenKernel &Hidden, const Program &P);

/// Wraps kernels together with their properties. Launches that need the same
/// new wrapper are changed in one fix, which the first of them gets.
class KernelWrapping {
public:
  explicit KernelWrapping(const Program &P) : P(P), Source(P.context()) {}

  /// Moves the properties of \p L from its arguments to its kernel.
  void moveProperties(const SyclLaunch &L);
  /// Gives the lambda of \p L the properties of the kernel that it captures.
  void copyProperties(const SyclLaunch &L, const HiddenKernel &Hidden);

  /// Call this after all launches are given.
  Fix fixFor(const SyclLaunch &L) const {
    return Fixes.lookup(L.Whole->Site->getBeginLoc());
  }

private:
  struct Wrapper {
    std::string Name;
    /// The launch whose fix declares it, and the place where it does.
    SourceLocation Owner, Place;
    const DeclContext *Namespace;
  };

  bool canWrap(const SyclLaunch &L) const;
  void wrap(const SyclLaunch &L, StringRef Properties, Fix Edits);
  std::optional<Wrapper> wrapperFor(const SyclLaunch &L);

  const Program &P;
  SourceText Source;
  std::vector<Wrapper> Declared;
  llvm::DenseMap<SourceLocation, Fix> Fixes;
  llvm::DenseSet<SourceLocation> Wrapped;
};

} // namespace gpulambda
