#pragma once

#include <cstdint>

namespace gpulambda {

inline constexpr uint32_t MostThreadsInBlock = 1024, WarpSize = 32;

} // namespace gpulambda
