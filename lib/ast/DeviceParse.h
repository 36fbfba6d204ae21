// Parses a translation unit again, as nvcc's device pass sees the project.
#pragma once

#include "clang/AST/ASTContext.h"

namespace clang {
class CompilerInstance;
class FrontendAction;
class Preprocessor;
} // namespace clang

namespace gpulambda {

/// __CUDA_ARCH__ is defined in the project's files alone. Libraries read as in
/// the host pass, so their precompiled headers still serve.
class DeviceParse : clang::DiagnosticConsumer {
public:
  /// Null if the front end that made \p Host did not say how.
  static std::unique_ptr<DeviceParse> run(const clang::ASTContext &Host);
  /// Starts the parse on another thread, for run() to wait for. The files of
  /// \p Host must suit two threads, and the process must end without cleaning
  /// up.
  static void startEarly(clang::CompilerInstance &Host);
  ~DeviceParse() override;

  /// Null if the parse did not reach its end.
  clang::ASTContext *context() const;
  clang::Preprocessor &preprocessor() const;

  struct Error {
    /// Where it is, and then where its notes are.
    llvm::SmallVector<clang::SourceLocation> Places;
    std::string Message;
  };
  llvm::ArrayRef<Error> errors() const { return Errors; }

private:
  explicit DeviceParse(clang::CompilerInstance &Host);
  void parse();
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  std::vector<Error> Errors;
  bool IsInError = false, HasBegun = false, IsWhole = true;
  std::unique_ptr<clang::CompilerInstance> Compiler;
  std::unique_ptr<clang::FrontendAction> Action;
};

} // namespace gpulambda
