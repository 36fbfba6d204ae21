// Names the code that compile errors kept from the checks.
#pragma once

#include "ast/Program.h"
#include "driver/run/Analysis.h"

namespace gpulambda {

/// One for each function that has an error of \p Found, or of the device pass.
std::vector<Finding> omissionsIn(const Program &P, ArrayRef<Finding> Found);

} // namespace gpulambda
