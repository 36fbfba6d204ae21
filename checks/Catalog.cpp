#include "checks/Catalog.h"
#include "clang-tidy/ClangTidyModule.h"
#include "llvm/Config/llvm-config.h"
#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

using namespace clang::tidy;

namespace gpulambda {
namespace {

class Module : public ClangTidyModule {
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const CatalogEntry &Check : catalog())
      Factories.registerCheckFactory(Check.Name, Check.Create);
  }
};

const ClangTidyModuleRegistry::Add<Module> Registration("gpu-lambda-module",
                                                        "Checks for GPU code.");

} // namespace

std::vector<CatalogEntry> &catalog() {
  static std::vector<CatalogEntry> Checks;
  return Checks;
}

llvm::StringRef summaryOfCheck(llvm::StringRef Name) {
  for (const CatalogEntry &Check : catalog())
    if (Check.Name == Name)
      return Check.Summary;
  return "";
}

} // namespace gpulambda
