// The one list of checks, to which each adds itself.
#pragma once

#include "clang-tidy/ClangTidyCheck.h"

namespace gpulambda {

struct CatalogEntry {
  llvm::StringRef Name;
  /// One sentence on what the check finds.
  llvm::StringRef Summary;
  std::unique_ptr<clang::tidy::ClangTidyCheck> (*Create)(
      llvm::StringRef, clang::tidy::ClangTidyContext *);
};

std::vector<CatalogEntry> &catalog();

/// Empty if the check is not ours.
llvm::StringRef summaryOfCheck(llvm::StringRef Name);

template <class Check> struct RegisterCheck {
  RegisterCheck(llvm::StringRef Name, llvm::StringRef Summary) {
    catalog().push_back({Name, Summary, create});
  }

  static std::unique_ptr<clang::tidy::ClangTidyCheck>
  create(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context) {
    return std::make_unique<Check>(Name, Context);
  }
};

} // namespace gpulambda
