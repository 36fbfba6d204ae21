#include "ast/Types.h"
#include "libraries/Libraries.h"

namespace gpulambda {

/// The host's entry points are the members of cub::DeviceReduce and its like.
static StringRef deviceClassOf(const FunctionDecl &F) {
  const StringRef Class = nameOf(dyn_cast<CXXRecordDecl>(F.getDeclContext()));
  return Class.starts_with("Device") ? Class : "";
}

static bool isLaunch(const Call &C, const Program &) {
  return !deviceClassOf(*C.Callee).empty();
}

static SmallVector<const Expr *, 2> queriedArgs(const Call &C,
                                                const Program &) {
  // These derive the accumulator's type from their operators. The predicates
  // of the ByKey forms are not asked about.
  SmallVector<const Expr *, 2> Queried;
  if (!llvm::is_contained(
          {"DeviceReduce", "DeviceScan", "DeviceSegmentedReduce"},
          deviceClassOf(*C.Callee)))
    return Queried;
  for (auto [Arg, Param] : llvm::zip(C.Args, C.Callee->parameters()))
    if (llvm::is_contained({"reduction_op", "scan_op", "transform_op"},
                           nameOf(Param)))
      Queried.push_back(Arg);
  return Queried;
}

static Mutability mutabilityIn(const FunctionDecl &F) {
  return deviceClassOf(F).empty() ? Mutability::Unknown : Mutability::Mutable;
}

const Library Cub{"CUB", "cub", isLaunch, queriedArgs, mutabilityIn};

} // namespace gpulambda
