// nvcc parses a template anew for each instance, and so accepts more in one.
#pragma once

namespace clang {
class Sema;
} // namespace clang

namespace gpulambda {

/// Has the instances of the project's function templates accept members of a
/// dependent base without "this->", "this->constant" in a constant expression,
/// and "T::Type(x)" without "typename".
void relaxInstantiation(clang::Sema &Semantics);

} // namespace gpulambda
