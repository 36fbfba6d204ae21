#include "checks/memory/DeviceOnHostCheck.h"
#include "analysis/HostUses.h"
#include "checks/callables/Annotations.h"
#include "checks/callables/HostQueries.h"
#include "checks/memory/DeviceFunctionsOnHost.h"
#include "edit/Policies.h"

namespace gpulambda {

static const RegisterCheck<DeviceOnHostCheck> Registration(
    "gpu-lambda-device-on-host",
    "Host code calls a __device__ lambda or function, or runs an algorithm "
    "over device memory.");

void DeviceOnHostCheck::checkProgram(const Program &P) {
  for (const auto &[Site, Operator] : P.get<DeviceCallsOnHost>().All) {
    // That mistake has the same cause, and the same fix.
    if (P.get<HostQueries>().isAskedAbout(*Operator) ||
        !isFirstAt(Operator->getLocation()))
      continue;
    diag(Site->Site->getBeginLoc(),
         "this runs a __device__ %select{operator|lambda}0 on the host, where "
         "nvcc "
         "has only a placeholder for it; make it __host__ __device__")
        << cast<CXXMethodDecl>(Operator)->getParent()->isLambda()
        << addHost(*Operator, P);
    note(Operator->getLocation(), "defined here");
  }
  for (const auto &[Callee, Sites] : findDeviceFunctionsOnHost(P)) {
    if (!isFirstAt(Callee->getLocation()))
      continue;
    diag(Sites.front()->getExprLoc(),
         "'%0' is a __device__ function, and this call is compiled for the "
         "host; make it __host__ __device__")
        << displayName(*Callee) << addHost(*Callee, P);
    note(Callee->getLocation(), "declared here");
    for (const Expr *Site : llvm::drop_begin(Sites))
      note(Site->getExprLoc(), "also called here");
  }
  for (const HostSideRange &Range : findDeviceRangesOnHost(P)) {
    if (!isFirstAt(Range.Site->Site->getBeginLoc()))
      continue;
    diag(
        Range.Site->Site->getBeginLoc(),
        "'%0' runs on the host, and is given a pointer to device memory; use a "
        "Thrust algorithm with 'thrust::device'")
        << displayName(*Range.Site->Callee)
        << (Range.IsAllOnDevice ? addDevicePolicy(*Range.Site, P) : Fix());
    note(Range.Origin, "the memory comes from here");
  }
}

} // namespace gpulambda
