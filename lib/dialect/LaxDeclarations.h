// Declarations that nvcc accepts and clang does not.
#pragma once

#include "clang/AST/Decl.h"
#include "clang/Sema/ParsedAttr.h"

namespace gpulambda {

/// Lets \p Enum have any value of its underlying type in a constant expression,
/// as Boost before 1.86 and TBB before 2021 expect.
void widenRange(clang::EnumDecl &Enum);

/// To nvcc "x = {a, b}" for a half2 makes one, and not its raw bits.
void preferOwnAssignment(clang::CXXMethodDecl &Defined);

/// clang shows a plugin a declaration that it has not yet judged only by way of
/// an attribute. So this gives one to all, as "#pragma clang attribute" does.
class LaxDeclarations {
public:
  explicit LaxDeclarations(clang::Sema &Semantics);

private:
  clang::AttributeFactory Factory;
  clang::AttributePool Pool{Factory};
};

} // namespace gpulambda
