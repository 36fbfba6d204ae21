#include "ast/Program.h"
#include "ast/Types.h"
#include "libraries/Algorithms.h"
#include "libraries/Libraries.h"

namespace gpulambda {

static bool takesPolicy(const NamedDecl *D) {
  const FunctionDecl *F = D->getUnderlyingDecl()->getAsFunction();
  const auto *First = F && F->getNumParams()
                          ? F->getParamDecl(0)
                                ->getType()
                                .getNonReferenceType()
                                ->getAs<TemplateSpecializationType>()
                          : nullptr;
  return First && nameOf(First->getTemplateName().getAsTemplateDecl())
                      .starts_with("execution_policy");
}

/// Every algorithm has a form with a policy, and so have the allocators.
static bool isAlgorithm(const FunctionDecl &F) {
  const StringRef Name = nameOf(&F);
  return !isa<CXXMethodDecl>(F) && !Name.empty() && Name != "malloc" &&
         Name != "free" && !Name.ends_with("_temporary_buffer") &&
         llvm::any_of(
             F.getDeclContext()->getRedeclContext()->lookup(F.getDeclName()),
             takesPolicy);
}

bool isOfGpuSystem(const TagDecl *Tag) {
  return isNamed(Tag, "thrust", "device_ptr") ||
         (topNamespaceOf(Tag) == "thrust" &&
          llvm::any_of(ArrayRef<StringRef>{"::cuda_cub::", "::hip_rocprim::"},
                       [Name = displayName(*Tag)](StringRef System) {
                         return StringRef(Name).contains(System);
                       }));
}

static bool isLaunch(const Call &C, const Program &P) {
  if (!thrustUsesGpu(P))
    return false;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee))
    return nameOf(Method->getParent()) == "device_vector" &&
           isa<CXXConstructorDecl>(Method) && !C.Args.empty() &&
           C.Args.front()->getType()->isIntegerType();
  if (!isAlgorithm(*C.Callee))
    return false;
  if (const CXXRecordDecl *Policy = thrustPolicyOf(C))
    return llvm::any_of(tagsInArgumentsOf(*Policy), [](const TagDecl *Tag) {
      return findInHierarchy(
          dyn_cast<CXXRecordDecl>(Tag),
          [](const CXXRecordDecl &Base) { return isOfGpuSystem(&Base); });
    });
  TagSet Tags;
  for (const Expr *Arg : C.Args)
    collectTags(Arg->getType(), Tags);
  // An iterator with no memory behind it runs on the device by default.
  const bool IsAnywhere =
      llvm::any_of(Tags,
                   [](const TagDecl *Tag) {
                     return isNamed(Tag, "thrust", "counting_iterator");
                   }) &&
      llvm::none_of(Tags,
                    [](const TagDecl *Tag) {
                      return nameOf(Tag).ends_with("normal_iterator");
                    }) &&
      llvm::none_of(C.Args, [](const Expr *Arg) {
        return Arg->getType()->isPointerType();
      });
  return IsAnywhere || llvm::any_of(Tags, isOfGpuSystem);
}

static SmallVector<const Expr *, 2> queriedArgs(const Call &C,
                                                const Program &P) {
  if (!isLaunch(C, P))
    return {};
  const ArrayRef<const Expr *> Args =
      ArrayRef(C.Args).drop_front(thrustPolicyOf(C) ? 1 : 0);
  const StringRef Name = nameOf(C.Callee);
  if (Name == "reduce" && Args.size() == 4)
    return {Args[3]};
  if (Name == "transform_reduce" && Args.size() == 5)
    return {Args[2], Args[4]};
  if (Name == "inner_product" && Args.size() == 6)
    return {Args[4]};
  if (Name == "inclusive_scan" && Args.size() == 5)
    return {Args[4]};
  if (Name == "transform_inclusive_scan" && Args.size() >= 5)
    return {Args[3]};
  return {};
}

const LibraryRules ThrustRules{"thrust", isAlgorithm, isLaunch, queriedArgs};

} // namespace gpulambda
