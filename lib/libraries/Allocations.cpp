#include "libraries/Allocations.h"
#include "ast/ExecutionSpace.h"
#include "ast/Types.h"

namespace gpulambda {

using llvm::is_contained;

Memory allocatedBy(const FunctionDecl &F) {
  if (!isLibraryCode(F) || isa<CXXMethodDecl>(F))
    return Memory::Unknown;
  const StringRef Name = nameOf(&F);
  if (is_contained({"cudaMallocManaged", "cudaMallocHost", "cudaHostAlloc"},
                   Name))
    return Memory::Managed;
  if (is_contained({"cudaMalloc", "cudaMallocAsync", "cudaMallocPitch"}, Name))
    return Memory::Device;
  if (is_contained({"", "std"}, topNamespaceOf(&F)) &&
      is_contained({"malloc", "calloc", "realloc", "aligned_alloc", "strdup",
                    "posix_memalign", "make_unique", "make_shared"},
                   Name))
    return Memory::Host;
  return Memory::Unknown;
}

bool registersHostMemory(const FunctionDecl &F) {
  return nameOf(&F).starts_with("cudaHostRegister") ||
         nameOf(&F).starts_with("cuMemHostRegister");
}

Memory elementsOf(const CXXRecordDecl *Class) {
  if (isNamed(Class, "std", "array"))
    return Memory::Copy;
  if (isNamed(Class, "std", "valarray"))
    return Memory::Host;
  if (!isNamed(Class, "std", "vector") &&
      !isNamed(Class, "std", "basic_string") &&
      !isNamed(Class, "thrust", "host_vector") &&
      !isNamed(Class, "thrust", "device_vector") &&
      !isNamed(Class, "thrust", "vector_base"))
    return Memory::Unknown;
  const auto Args = argumentsOf(Class);
  const CXXRecordDecl *Allocator =
      !Args.empty() && Args.back().getKind() == TemplateArgument::Type
          ? classOf(Args.back().getAsType())
          : nullptr;
  if (isNamed(Allocator, "std", "allocator"))
    return Memory::Host;
  return isNamed(Allocator, "thrust", "device_allocator") ? Memory::Device
                                                          : Memory::Unknown;
}

bool isElementAccessor(const FunctionDecl &F) {
  return F.getOverloadedOperator() == OO_Subscript ||
         is_contained({"data", "c_str", "begin", "end", "cbegin", "cend", "at",
                       "front", "back"},
                      nameOf(&F));
}

bool keepsTarget(const FunctionDecl &F) {
  if (!is_contained({"std", "__gnu_cxx", "thrust"}, topNamespaceOf(&F)))
    return false;
  if (is_contained({"raw_pointer_cast", "next", "prev"}, nameOf(&F)))
    return true;
  const StringRef Class = nameOf(dyn_cast<CXXRecordDecl>(F.getDeclContext()));
  return is_contained({"__normal_iterator", "__wrap_iter", "pointer",
                       "unique_ptr", "__shared_ptr", "__shared_ptr_access",
                       "shared_ptr"},
                      Class) &&
         (nameOf(&F) == "get" ||
          is_contained({OO_Plus, OO_Star, OO_Arrow, OO_Subscript},
                       F.getOverloadedOperator()));
}

bool dereferencesArguments(const FunctionDecl &F) {
  const StringRef Name = nameOf(&F);
  return isLibraryCode(F) &&
         (Name.starts_with("atomic") ||
          is_contained({"memcpy", "memset", "__ldg"}, Name));
}

bool ownsHostState(const CXXRecordDecl *Class) {
  const StringRef Name = nameOf(Class);
  if (topNamespaceOf(Class) == "thrust")
    return is_contained({"device_vector", "host_vector"}, Name);
  return topNamespaceOf(Class) == "std" &&
         is_contained({"vector", "basic_string", "deque", "list",
                       "forward_list", "map", "multimap", "set", "multiset",
                       "unordered_map", "unordered_set", "valarray", "queue",
                       "stack", "shared_ptr", "unique_ptr", "weak_ptr",
                       "function", "any"},
                      Name);
}

bool isViewOfData(const CXXRecordDecl *Class) {
  return isNamed(Class, "Kokkos", "View") ||
         isNamed(Class, "RAJA", "ViewBase") ||
         isNamed(Class, "RAJA", "TypedViewBase");
}

bool isStandardAlgorithm(const FunctionDecl &F) {
  return topNamespaceOf(&F) == "std" && !isa<CXXMethodDecl>(F) &&
         F.getNumParams() >= 2 &&
         is_contained(
             {"accumulate", "all_of",      "any_of",      "copy",
              "copy_if",    "copy_n",      "count",       "count_if",
              "equal",      "fill",        "fill_n",      "find",
              "find_if",    "for_each",    "generate",    "inner_product",
              "iota",       "max_element", "min_element", "partial_sum",
              "reverse",    "sort",        "stable_sort", "transform",
              "unique"},
             nameOf(&F));
}

const CXXRecordDecl *thrustPolicyOf(const Call &C) {
  return C.Args.empty() || topNamespaceOf(C.Callee) != "thrust"
             ? nullptr
             : findBase(classOf(C.Args[0]->getType()), "thrust",
                        "execution_policy_base");
}

bool isDeviceRange(const Call &C, const ParmVarDecl &Param) {
  const QualType Type = Param.getType();
  // Without a policy Thrust copies between the host and the device.
  if (thrustPolicyOf(C))
    return !nameOf(classOf(C.Args[0]->IgnoreImpCasts()->getType()))
                .contains("cross_system") &&
           (Type->isPointerType() ||
            is_contained({"__normal_iterator", "__wrap_iter"},
                         nameOf(classOf(Type))));
  // An array of pointers, one for each channel, is read on the host.
  return topNamespaceOf(C.Callee) == "cub" &&
         nameOf(&Param).starts_with("d_") && Type->isPointerType() &&
         !Type->getPointeeType()->isPointerType();
}

} // namespace gpulambda
