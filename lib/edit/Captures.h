// Fixes that change what a lambda captures.
#pragma once

#include "ast/Program.h"
#include "source/SourceText.h"

namespace gpulambda {

/// Copies the members that \p Lambda reads through "this" into locals.
Fix copyMembersToLocals(const LambdaExpr &Lambda, const Program &P);

/// Captures *this, if the object can be copied to the device and is only read.
Fix captureObject(const LambdaExpr &Lambda, const Program &P);

/// Turns captures by reference into copies, if the body only reads them.
Fix captureByValue(const LambdaExpr &Lambda, const Program &P);

/// Captures the raw pointer of the thrust::device_vector \p Vector in its
/// place, if \p Lambda only indexes it.
Fix captureRawPointer(const LambdaExpr &Lambda, const VarDecl &Vector,
                      const Program &P);

/// Captures the device view of the MatX tensor \p Tensor in its place.
Fix captureMatXView(const LambdaExpr &Lambda, const VarDecl &Tensor,
                    const Program &P);

/// Names \p Variables, after those that \p Lambda names, in the place of its
/// "=".
Fix listCaptures(const LambdaExpr &Lambda, ArrayRef<const VarDecl *> Variables,
                 const Program &P);

} // namespace gpulambda
