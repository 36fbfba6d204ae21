// The known libraries by name.
#pragma once

#include "ast/Library.h"

namespace gpulambda {

#define GPU_LIBRARY(Name, ...) extern const Library Name;
#include "libraries/Libraries.def"

} // namespace gpulambda
