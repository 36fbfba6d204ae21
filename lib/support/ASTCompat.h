// Differences between LLVM versions in clang's AST.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Config/llvm-config.h"

namespace gpulambda::compat {

inline clang::QualType typeOf(const clang::TagDecl &Tag) {
#if LLVM_VERSION_MAJOR >= 22
  return Tag.getASTContext().getCanonicalTagType(&Tag);
#else
  return Tag.getASTContext().getTagDeclType(&Tag);
#endif
}

/// \p Type without the node that holds its "std::" before LLVM 22.
inline const clang::Type *withoutQualifier(clang::QualType Type) {
#if LLVM_VERSION_MAJOR < 22
  if (const auto *Qualified = llvm::dyn_cast<clang::ElaboratedType>(Type))
    return Qualified->getNamedType().getTypePtr();
#endif
  return Type.getTypePtr();
}

inline const clang::Expr *trailingRequires(const clang::FunctionDecl &F) {
#if LLVM_VERSION_MAJOR >= 21
  return F.getTrailingRequiresClause().ConstraintExpr;
#else
  return F.getTrailingRequiresClause();
#endif
}

} // namespace gpulambda::compat
