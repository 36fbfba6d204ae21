#include "Clangd.h"
#include "dialect/commands/Toolchain.h"
#include "support/Config.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

int main(int Argc, char **Argv) {
  // clangd adds its own lines, by which editors know it.
  if (any_of(ArrayRef(Argv, Argc), [](StringRef Arg) {
        return Arg == "--version" || Arg == "-version";
      }))
    outs() << "gpu-lambda-clangd " GPU_LAMBDA_VERSION
              "\nLLVM version " LLVM_VERSION_STRING "\n";
  // clangd would look for clang's headers beside this program.
  static_cast<cl::opt<std::string> *>(
      cl::getRegisteredOptions().lookup("resource-dir"))
      ->setInitialValue(gpulambda::resourceFolder());
  return clang::clangd::clangdMain(Argc, Argv);
}
