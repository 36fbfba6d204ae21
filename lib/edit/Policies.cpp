#include "edit/Policies.h"
#include "libraries/Algorithms.h"

namespace gpulambda {

Fix addDevicePolicy(const Call &Algorithm, const Program &P) {
  const SourceText Source(P.context());
  const CharSourceRange First =
      Source.rangeOf(Algorithm.Args.front()->getSourceRange());
  if (topNamespaceOf(Algorithm.Callee) != "thrust" ||
      thrustPolicyOf(Algorithm) || First.isInvalid() || !thrustUsesGpu(P))
    return {};
  return Source.withInclude(
      {FixItHint::CreateInsertion(First.getBegin(), "thrust::device, ")},
      "thrust/execution_policy.h");
}

} // namespace gpulambda
