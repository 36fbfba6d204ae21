#include "features/defaults.h"
namespace counters {
COUNTERS_DEVICE inline unsigned next(unsigned state) { return state + 1; }
COUNTERS_EXPORT unsigned seed();
} // namespace counters
