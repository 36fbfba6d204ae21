#include "ast/Types.h"
#include "libraries/Libraries.h"

namespace gpulambda {

static SmallVector<const Expr *, 2> queriedArgs(const Call &C,
                                                const Program &) {
  // These derive the accumulator's type from their operators. The predicates
  // of the ByKey forms are not asked about.
  SmallVector<const Expr *, 2> Queried;
  if (!llvm::is_contained(
          {"DeviceReduce", "DeviceScan", "DeviceSegmentedReduce"},
          nameOf(dyn_cast<CXXRecordDecl>(C.Callee->getDeclContext()))))
    return Queried;
  for (auto [Arg, Param] : llvm::zip(C.Args, C.Callee->parameters()))
    if (llvm::is_contained({"reduction_op", "scan_op", "transform_op"},
                           nameOf(Param)))
      Queried.push_back(Arg);
  return Queried;
}

const LibraryRules CubRules{"cub", nullptr, nullptr, queriedArgs};

} // namespace gpulambda
