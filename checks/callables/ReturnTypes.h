// Fixes that state a callable's return type.
#pragma once

#include "checks/callables/Placeholders.h"
#include "source/SourceText.h"

namespace gpulambda {

/// \p Type in a form that is valid anywhere; empty if it has none.
std::string spellAnywhere(QualType Type, const ASTContext &Context);

/// The return type of \p Callable as it can be written in its head, right for
/// every instance of a template; empty if it cannot.
std::string spellReturnType(const Placeholder &Callable, const Program &P);

/// Writes \p Type as the trailing return type, or in the place of "auto".
Fix stateReturnType(const Placeholder &Callable, StringRef Type,
                    const Program &P);

/// Wraps the lambda in cuda::proclaim_return_type.
Fix proclaimReturnType(const LambdaExpr &Lambda, StringRef Type,
                       const Program &P);

} // namespace gpulambda
