// To nvcc, __host__ and __device__ are no part of a function's identity.
#pragma once

#include "llvm/ADT/DenseMap.h"

namespace clang {
class CXXMethodDecl;
class Decl;
class FunctionDecl;
class MacroInfo;
class Sema;
} // namespace clang

namespace gpulambda {

/// Whether each macro that was looked at is __device__ in the device pass only.
using MacroVerdicts = llvm::DenseMap<const clang::MacroInfo *, bool>;

/// Makes \p New a function for both sides if only the device pass annotates it.
/// nvcc's host pass does not check the calls that device code makes.
void addLateAnnotation(clang::FunctionDecl &New, clang::Sema &S,
                       MacroVerdicts &Known);

/// For a declaration that clang has not yet matched with earlier ones. It may
/// become inline for a while.
void adaptAnnotations(clang::FunctionDecl &New, clang::Sema &S,
                      MacroVerdicts &Known);

/// For a member of a library that is defined outside its class.
void inheritAnnotations(clang::CXXMethodDecl &New, clang::Sema &S);

/// To be called when \p TopLevel is parsed to its end.
void restoreInline(clang::Decl &TopLevel);

} // namespace gpulambda
