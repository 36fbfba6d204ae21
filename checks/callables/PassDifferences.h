// Lambdas and kernels on which nvcc's host and device passes disagree.
#pragma once

#include "analysis/Launches.h"

namespace gpulambda {

struct CaptureDifference {
  /// The first capture that one pass lacks, or has in another position.
  const VarDecl *Variable;
  SourceLocation Use;
  /// Those of either pass.
  SmallVector<const VarDecl *> All;
};

/// Set if the implicit captures of \p Lambda depend on __CUDA_ARCH__.
std::optional<CaptureDifference> findCaptureDifference(const LambdaExpr &Lambda,
                                                       const Program &P);

/// nvcc tells the extended lambdas of a function apart by their number. Gives
/// one before \p Lambda that only one pass counts, if that changes its number.
SourceLocation findMiscountedLambda(const LambdaExpr &Lambda, const Program &P);

/// Whether \p L instantiates a kernel that the device pass never does.
bool instantiatesInHostPassOnly(const Launch &L, const Program &P);

/// The use of a trait in the template arguments of \p L that answers
/// differently in the two passes for a __host__ __device__ lambda.
struct TraitDifference {
  SourceLocation Loc;
  const CXXRecordDecl *Closure;
};

std::optional<TraitDifference> findTraitDifference(const Launch &L);

} // namespace gpulambda
