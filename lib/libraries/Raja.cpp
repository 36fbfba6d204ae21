#include "ast/ExecutionSpace.h"
#include "ast/Types.h"
#include "libraries/Libraries.h"

namespace gpulambda {

static bool isPattern(const FunctionDecl &F) {
  const StringRef Name = nameOf(&F);
  return !isa<CXXMethodDecl>(F) &&
         (Name.starts_with("forall") || Name.starts_with("kernel") ||
          Name == "launch");
}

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

/// A build without a GPU has no device policies, but RAJA_DEVICE tells.
static bool isDeviceCallable(const Expr *Arg) {
  const CXXRecordDecl *Class = classOf(Arg->getType());
  return Class && !Class->getASTContext().getLangOpts().CUDA &&
         llvm::any_of(callOperatorsOf(*Class),
                      [](const FunctionDecl *F) { return isDeviceOnly(*F); });
}

static bool isLaunch(const Call &C, const Program &) {
  return isPattern(*C.Callee) &&
         (llvm::any_of(tagsInArgumentsOf(*C.Callee), isDevicePolicy) ||
          llvm::any_of(C.Args, isDeviceCallable));
}

static Mutability mutabilityIn(const FunctionDecl &F) {
  return isPattern(F) && llvm::any_of(tagsInArgumentsOf(F), isDevicePolicy)
             ? Mutability::Const
             : Mutability::Unknown;
}

static constexpr AnnotationMacro Macros[] = {{"RAJA_HOST_DEVICE"},
                                             {"RAJA_DEVICE", /*Host=*/false}};

const Library Raja{"RAJA",  "RAJA",       isLaunch,
                   nullptr, mutabilityIn, /*IsCompiledByNvcc=*/true,
                   Macros};

} // namespace gpulambda
