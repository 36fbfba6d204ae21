// The __device__ callables that host code calls.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// A call in host code that leads to a __device__ call operator.
struct HostSideCall {
  const CallSite *Site;
  const FunctionDecl *Operator;
};

struct DeviceCallsOnHost {
  explicit DeviceCallsOnHost(const Program &P);
  std::vector<HostSideCall> All;
};

} // namespace gpulambda
