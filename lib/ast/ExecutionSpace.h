// Where code may run, by nvcc's rules. clang's implicit attributes are ignored.
#pragma once

#include "ast/Syntax.h"

namespace gpulambda {

class Program;

/// What the author wrote on a function.
struct Annotation {
  bool Host = false;
  bool Device = false;
  bool Kernel = false;
};

/// In a build without a GPU, macros such as KOKKOS_FUNCTION count as what they
/// are under CUDA, once the program's Launches or MacroAnnotations are made.
Annotation annotationOf(const FunctionDecl &F);

/// A macro of a library in use that says \p Wanted; empty if there is none.
StringRef libraryMacroFor(Annotation Wanted, bool StartsLambda,
                          const Program &P);

/// What makes a function __host__ __device__, or __device__, and compiles in
/// this build. For the latter there may be nothing.
StringRef annotationFor(const Program &P, bool ForDeviceAlone = false);

/// Whether this build is not nvcc's, and the function or class around \p D has
/// a conditional on nvcc, which therefore sees other code.
bool hasNvccWorkAround(const Decl &D, const Program &P);

/// Whether this build has no GPU, and one that has may not compile the code at
/// \p Loc for the device: it is in KOKKOS_IF_ON_HOST, or under an #if on a GPU.
bool isLeftOutOnDevice(SourceLocation Loc, const Program &P);

/// Whether this build has no GPU, and one that has may run other code than that
/// at \p Loc, or run it on the other side.
bool dependsOnBuild(SourceLocation Loc, const Program &P);

/// Whether the host compiler never sees the body of \p F.
bool isDeviceOnly(const FunctionDecl &F);

/// Whether \p Closure is a __device__ or __host__ __device__ lambda made
/// outside device-only code, which nvcc replaces by a placeholder on the host.
bool isExtendedLambda(const CXXRecordDecl &Closure);

/// Whether \p D comes from a GPU library, or from a system header that is not
/// of a library built on one.
bool isLibraryCode(const Decl &D);

/// Whether \p Var is __device__, __shared__, __constant__ or __managed__.
bool livesOnDevice(const VarDecl &Var);

/// Whether \p Var is __managed__.
bool isManaged(const VarDecl &Var);

/// Whether the body of \p F would also compile as host code.
bool bodyRunsOnHost(const FunctionDecl &F);

/// Whether \p S is what clang leaves of a call of a __device__ function in host
/// code.
bool isRefusedDeviceCall(const Stmt &S);

/// Whether the body of \p F would also compile as device code.
bool bodyRunsOnDevice(const FunctionDecl &F, bool RelaxedConstexpr);

/// Whether device code may call \p Callee.
bool isCallableOnDevice(const FunctionDecl &Callee, bool RelaxedConstexpr);

} // namespace gpulambda
