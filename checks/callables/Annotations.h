// Fixes that change the head of a lambda or a function.
#pragma once

#include "ast/Program.h"
#include "source/SourceText.h"

namespace gpulambda {

/// Makes a plain lambda an extended one, if nvcc and its body allow that.
Fix annotateLambda(const LambdaExpr &Lambda, const Program &P);

/// Makes a plain function __host__ __device__, if its body allows that.
Fix annotateFunction(const FunctionDecl &F, const Program &P);

/// Adds __host__ to a __device__ lambda or function, if it is then valid.
Fix addHost(const FunctionDecl &F, const Program &P);

Fix addMutable(const LambdaExpr &Lambda, const Program &P);

/// For a lambda that states none.
Fix addReturnType(const LambdaExpr &Lambda, StringRef Type, const Program &P);

} // namespace gpulambda
