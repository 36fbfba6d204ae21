// Where code may run, by nvcc's rules. clang's implicit attributes are ignored.
#pragma once

#include "model/Syntax.h"

namespace gpulambda {

/// What the author wrote on a function.
struct Annotation {
  bool Host = false;
  bool Device = false;
  bool Kernel = false;
};

Annotation annotationOf(const FunctionDecl &F);

/// Whether the host compiler never sees the body of \p F.
bool isDeviceOnly(const FunctionDecl &F);

/// Whether \p Closure is a __device__ or __host__ __device__ lambda made
/// outside device-only code, which nvcc replaces by a placeholder on the host.
bool isExtendedLambda(const CXXRecordDecl &Closure);

/// Whether \p D comes from a system header or from a GPU library.
bool isLibraryCode(const Decl &D);

/// Whether the body of \p F would also compile as host code.
bool bodyRunsOnHost(const FunctionDecl &F);

/// Whether the body of \p F would also compile as device code.
bool bodyRunsOnDevice(const FunctionDecl &F, bool RelaxedConstexpr);

/// Whether device code may call \p Callee.
bool isCallableOnDevice(const FunctionDecl &Callee, bool RelaxedConstexpr);

} // namespace gpulambda
