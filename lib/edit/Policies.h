#pragma once

#include "ast/Program.h"
#include "source/SourceText.h"

namespace gpulambda {

/// Gives a Thrust algorithm that has no policy the device's.
Fix addDevicePolicy(const Call &Algorithm, const Program &P);

} // namespace gpulambda
