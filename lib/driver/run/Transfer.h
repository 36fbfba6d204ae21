// How findings get from a worker to the program that started it.
#pragma once

#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/Error.h"

namespace gpulambda {

/// clang-tidy's YAML, with the text of fixes in hexadecimal: YAML would cut it
/// off at the first byte that is not UTF-8, as in a Latin-1 comment.
std::string encodeFindings(std::vector<clang::tooling::Diagnostic> Findings);

/// Makes the paths absolute, from \p Directory.
llvm::Expected<std::vector<clang::tooling::Diagnostic>>
readFindings(llvm::StringRef Yaml, llvm::StringRef Directory, bool IsEncoded);

} // namespace gpulambda
