// What host code touches that belongs to the device.
#pragma once

#include "analysis/Places.h"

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

/// A host algorithm that is given raw pointers to device memory.
struct HostSideRange {
  const CallSite *Site;
  const Expr *Pointer;
  SourceLocation Origin;
  /// Whether a device policy would suit every argument.
  bool IsAllOnDevice;
};

std::vector<HostSideRange> findDeviceRangesOnHost(const Program &P);

} // namespace gpulambda
