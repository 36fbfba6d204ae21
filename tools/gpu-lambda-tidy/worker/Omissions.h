// Names the code that compile errors kept from the checks.
#pragma once

#include "ast/Program.h"
#include "driver/run/Analysis.h"

namespace gpulambda {

/// Adds one for each function that has an error of \p Found, or of the device
/// pass. Removes the errors of device code that the device pass lacks.
void addOmissions(const Program &P, std::vector<Finding> &Found);

} // namespace gpulambda
