// How findings get from a worker to the program that started it.
#pragma once

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/Error.h"

namespace gpulambda {

/// Those that \p Consumer has had since the last call, with paths made absolute
/// from \p Directory, if one is given.
std::vector<clang::tooling::Diagnostic>
takeFindings(clang::tidy::ClangTidyDiagnosticConsumer &Consumer,
             llvm::StringRef Directory = "");

/// clang-tidy's YAML, with the text of fixes in hexadecimal: YAML would cut it
/// off at the first byte that is not UTF-8, as in a Latin-1 comment.
std::string encodeFindings(std::vector<clang::tooling::Diagnostic> Findings);

/// Makes the paths absolute, from \p Directory.
llvm::Expected<std::vector<clang::tooling::Diagnostic>>
readFindings(llvm::StringRef Yaml, llvm::StringRef Directory, bool IsEncoded);

} // namespace gpulambda
