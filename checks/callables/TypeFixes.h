// Fixes that give a kernel a type that nvcc can name.
#pragma once

#include "ast/Program.h"
#include "source/SourceText.h"

namespace gpulambda {

/// Declares \p Member, of a class, under "public:", and nothing else.
Fix makePublic(const Decl &Member, const Program &P);

/// Names an unnamed type at namespace or class scope.
Fix nameType(const TagDecl &Tag, const Program &P);

/// Rewrites \p Lambda to a functor at namespace scope, its captures becoming
/// members. Its call operator is __device__ and returns \p ReturnType.
Fix rewriteToFunctor(const LambdaExpr &Lambda, StringRef ReturnType,
                     const Program &P);

} // namespace gpulambda
