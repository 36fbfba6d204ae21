// Fixes that let a Kokkos view hold a strided subview.
#pragma once

#include "ast/Program.h"
#include "source/SourceText.h"

namespace gpulambda {

/// Declares a local variable as auto.
Fix deduceViewType(const DeclaratorDecl &View, const Program &P);

/// Writes LayoutStride into the type of a variable, a member or a result.
Fix useLayoutStride(const DeclaratorDecl &View, const Program &P);

/// Whether every use of a local \p View suits any layout.
bool isOnlyIndexed(const DeclaratorDecl &View, const Program &P);

} // namespace gpulambda
