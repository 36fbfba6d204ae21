// Gives clang the tokens that nvcc makes of the project's files.
#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace gpulambda {

/// Mends what LaxSyntax.h finds. No token changes its place, so locations and
/// fixes refer to the file on disk.
void respellProjectFiles(clang::Preprocessor &PP);

} // namespace gpulambda
