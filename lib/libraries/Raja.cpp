#include "ast/Types.h"
#include "libraries/Libraries.h"

namespace gpulambda {

/// Such as cuda_exec_explicit, hip_launch_t and CudaKernelExt.
static bool isDevicePolicy(const TagDecl *Tag) {
  StringRef Name = nameOf(Tag);
  if (topNamespaceOf(Tag) != "RAJA" ||
      !(Name.consume_front_insensitive("cuda") ||
        Name.consume_front_insensitive("hip")))
    return false;
  return Name.starts_with("_exec") || Name.starts_with("_launch") ||
         Name.starts_with("Kernel");
}

static bool isLauncher(const FunctionDecl &F) {
  return listing(&Description::Launchers, &F) &&
         llvm::any_of(tagsInArgumentsOf(F), isDevicePolicy);
}

const LibraryRules RajaRules{"RAJA", isLauncher};

} // namespace gpulambda
