// Text that this parse did not see, and that another build may: a branch of an
// #if, or the argument of a macro such as assert.
#pragma once

#include "ast/Program.h"
#include "ast/References.h"
#include "llvm/ADT/StringSet.h"

namespace gpulambda {

/// The unqualified names in such text within \p Range, "this" among them.
/// \p Seen has what the parse found there.
llvm::StringSet<> unseenNames(SourceRange Range, ArrayRef<Reference> Seen,
                              const Program &P);

/// The same for the body of \p Lambda.
llvm::StringSet<> unseenNames(const LambdaExpr &Lambda, const Program &P);

} // namespace gpulambda
