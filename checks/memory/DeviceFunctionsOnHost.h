// Calls of __device__ functions that nvcc refuses.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// The calls of one of the project's __device__ functions from code that the
/// host compiles too.
struct DeviceFunctionOnHost {
  const FunctionDecl *Callee;
  SmallVector<const Expr *, 2> Sites;
};

std::vector<DeviceFunctionOnHost> findDeviceFunctionsOnHost(const Program &P);

} // namespace gpulambda
