// To nvcc, __host__ and __device__ are no part of a function's identity.
#pragma once

namespace clang {
class Decl;
class FunctionDecl;
class Sema;
} // namespace clang

namespace gpulambda {

/// Whether \p D is in the project's files.
bool isOwn(const clang::Decl &D);

/// For a declaration that clang has not yet matched with earlier ones. It may
/// become inline for a while.
void adaptAnnotations(clang::FunctionDecl &New, clang::Sema &S);

/// To be called when \p TopLevel is parsed to its end.
void restoreInline(clang::Decl &TopLevel);

} // namespace gpulambda
