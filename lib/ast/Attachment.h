// Lets the parts that work on one translation unit find each other.
#pragma once

#include "clang/AST/ASTContext.h"
#include "llvm/Support/TypeName.h"

namespace gpulambda {

/// The slot of an identifier that no source can spell. clang has no other place
/// for a plugin's data, and an editor parses many units at once.
template <class T> clang::IdentifierInfo &slotIn(clang::ASTContext &Context) {
  return Context.Idents.get(llvm::getTypeName<T *>());
}

/// Null if there is none.
template <class T> T *attachedTo(const clang::ASTContext &Context) {
  return static_cast<T *>(
      slotIn<T>(const_cast<clang::ASTContext &>(Context)).getFETokenInfo());
}

template <class T> void attach(clang::ASTContext &Context, T *Object) {
  slotIn<T>(Context).setFETokenInfo(Object);
}

} // namespace gpulambda
