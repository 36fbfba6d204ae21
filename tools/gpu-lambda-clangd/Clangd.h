// What we use of clangd, whose headers no distribution ships.
//
// A symbol spells out its function's parameters, so a change to them in a later
// LLVM fails the link. Its result type must be compared with clangd's sources.
#pragma once

#include "clang-tidy/ClangTidyCheck.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/FunctionExtras.h"
#include <functional>
#include <optional>

namespace clang::clangd {

int clangdMain(int Argc, char **Argv);

class BackgroundIndexStorage;
class DirectoryBasedGlobalCompilationDatabase;

struct ProjectInfo {
  /// The folder in which, or in whose "build", clangd found the database.
  std::string SourceRoot;
};

} // namespace clang::clangd

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.

/// Declares clangd's function Symbol as stock::Name. A method takes its object
/// as the first argument.
#define CLANGD_FUNCTION(Name, Symbol, ...)                                     \
  namespace stock {                                                            \
  std::remove_cv_t<__VA_ARGS__> Name __asm__(#Symbol);                         \
  }

/// Also declares ours::Name, which clangd then calls in its place:
/// cmake/Clangd.cmake gives each Symbol to the linker's --wrap.
#define CLANGD_HOOK(Name, Symbol, ...)                                         \
  CLANGD_FUNCTION(Name, __real_##Symbol, __VA_ARGS__)                          \
  namespace ours {                                                             \
  std::remove_cv_t<__VA_ARGS__> Name __asm__("__wrap_" #Symbol);               \
  }

// NOLINTEND(bugprone-macro-parentheses)

namespace gpulambda {

using clang::tidy::ClangTidyOptions;
using clang::tooling::CompileCommand;
using llvm::StringRef;
using ClangdDatabase = clang::clangd::DirectoryBasedGlobalCompilationDatabase;
using TidyProvider = llvm::function_ref<void(ClangTidyOptions &, StringRef)>;
using ProjectFinder =
    std::function<std::optional<clang::clangd::ProjectInfo>(StringRef)>;
using IndexStorageFactory =
    llvm::unique_function<clang::clangd::BackgroundIndexStorage *(StringRef)>;

CLANGD_FUNCTION(
    getProjectInfo,
    _ZNK5clang6clangd39DirectoryBasedGlobalCompilationDatabase14getProjectInfoEN4llvm9StringRefE,
    std::optional<clang::clangd::ProjectInfo>(const ClangdDatabase *,
                                              StringRef))
CLANGD_FUNCTION(
    getCompileCommand,
    _ZNK5clang6clangd39DirectoryBasedGlobalCompilationDatabase17getCompileCommandEN4llvm9StringRefE,
    std::optional<CompileCommand>(const ClangdDatabase *, StringRef))

CLANGD_HOOK(
    constructDatabase,
    _ZN5clang6clangd39DirectoryBasedGlobalCompilationDatabaseC1ERKNS1_7OptionsE,
    void(ClangdDatabase *, const void *Options))
CLANGD_HOOK(
    adjustCommand,
    _ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE,
    void(const void *Mangler, CompileCommand &, StringRef))
CLANGD_HOOK(isFastTidyCheck,
            _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE,
            std::optional<bool>(StringRef))
CLANGD_HOOK(
    getTidyOptionsForFile,
    _ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_,
    ClangTidyOptions(TidyProvider, StringRef))
CLANGD_HOOK(
    createIndexStorageFactory,
    _ZN5clang6clangd22BackgroundIndexStorage30createDiskBackedStorageFactoryESt8functionIFSt8optionalINS0_11ProjectInfoEEN4llvm9StringRefEEE,
    IndexStorageFactory(ProjectFinder))
CLANGD_HOOK(
    diagnose,
    _ZN5clang4tidy14ClangTidyCheck4diagENS_14SourceLocationEN4llvm9StringRefENS_13DiagnosticIDs5LevelE,
    clang::DiagnosticBuilder(clang::tidy::ClangTidyCheck *,
                             clang::SourceLocation, StringRef,
                             clang::DiagnosticIDs::Level))

} // namespace gpulambda
