// What runs on the device, and how it gets there.
#pragma once

#include "ast/Program.h"
#include "ast/Types.h"

namespace gpulambda {

/// A place in the project's code that starts device code: a kernel's launch, or
/// a call of a library that leads to one.
struct Launch : CallSite {
  /// Empty if the launch is known from a library's description.
  SmallVector<const FunctionDecl *, 1> Kernels;
  /// The types that the kernels' template arguments name.
  TagSet Carried;
  const Description *Through = nullptr;
  /// nvcc's rules on types and lambdas hold for it.
  bool FollowsNvccRules = true;
  /// What it runs must be annotated for the device.
  bool NeedsAnnotations = true;

  bool isThrough(StringRef Namespace) const {
    return Through && llvm::is_contained(Through->Namespaces, Namespace);
  }
};

class Launches {
public:
  explicit Launches(const Program &P);

  ArrayRef<Launch> all() const { return All; }
  /// Those that carry \p Tag, in the order of the source.
  SmallVector<const Launch *> carrying(const TagDecl *Tag) const {
    return listedUnder(Tag);
  }

  /// Those that start \p Kernel, in the same order.
  SmallVector<const Launch *> ofKernel(const FunctionDecl &Kernel) const {
    return listedUnder(Kernel.getCanonicalDecl());
  }

  /// The call by which \p Tag enters the project's wrappers around \p L: the
  /// line that the author sees as the launch.
  const CallSite &entryOf(const Launch &L, const TagDecl *Tag) const;

  /// The call in the project's own files that leads to \p L, or else \p L.
  const CallSite &ownSiteOf(const Launch &L) const;

  /// Whether the way from \p Callee to its kernels is cut by missing bodies.
  bool lacksBodies(const FunctionDecl &Callee) {
    return reach(Callee).LacksBodies;
  }

private:
  struct Reach {
    llvm::SmallSetVector<const FunctionDecl *, 1> Kernels;
    bool LacksBodies = false;
  };

  const Reach &reach(const FunctionDecl &LibraryFunction);
  void addCall(const CallSite &Site);
  void addKernelAddresses(const FunctionDecl &F);
  void add(Launch L);
  SmallVector<const Launch *> listedUnder(const Decl *Key) const;

  const Program &P;
  std::vector<Launch> All;
  /// By kernel, and by carried type.
  llvm::DenseMap<const Decl *, SmallVector<size_t, 1>> Index;
  std::map<const FunctionDecl *, Reach> Reaches;
};

} // namespace gpulambda
