// Commands that a build has a shell run.
#pragma once

#include "clang/Tooling/CompilationDatabase.h"

namespace gpulambda {

struct PlainCommand {
  std::string Directory;
  /// The compiler and its arguments.
  std::vector<std::string> Args;
  /// What the command sets for the compiler, each as NAME=VALUE.
  std::vector<std::string> Environment;

  /// As the command sets it, or else as this program has it.
  std::string variable(llvm::StringRef Name) const;
};

/// The part of \p Command that compiles its file, without "cd", "env" and "sh
/// -c".
PlainCommand withoutShell(const clang::tooling::CompileCommand &Command);

std::vector<std::string> splitWords(llvm::StringRef Text);

} // namespace gpulambda
