#pragma once

#include "fixes/SourceText.h"
#include "program/Program.h"

namespace gpulambda {

/// Gives a Thrust algorithm that has no policy the device's.
Fix addDevicePolicy(const Call &Algorithm, const Program &P);

} // namespace gpulambda
