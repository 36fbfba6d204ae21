// Fixes that let a Kokkos view hold a strided subview.
#pragma once

#include "fixes/SourceText.h"
#include "program/Program.h"

namespace gpulambda {

/// Declares a local variable as auto.
Fix deduceViewType(const DeclaratorDecl &View, const Program &P);

/// Writes LayoutStride into the type of a variable, a member or a result.
Fix useLayoutStride(const DeclaratorDecl &View, const Program &P);

/// Whether every use of a local \p View suits any layout.
bool isOnlyIndexed(const DeclaratorDecl &View, const Program &P);

} // namespace gpulambda
