// nvcc takes "kernel << <grid, block >> > (x)" for a launch, as Visual Studio
// formats it.
#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace gpulambda {

/// Has \p PP read the project's files with their chevrons joined. The blanks
/// move behind them, so that no other token changes its place.
void joinChevrons(clang::Preprocessor &PP);

} // namespace gpulambda
