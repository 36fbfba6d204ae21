#include "libraries/Runtime.h"
#include "ast/ExecutionSpace.h"
#include "libraries/Algorithms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace gpulambda {
namespace {

struct Row {
  StringRef Namespace;
  StringRef Names;
  RuntimeFunction Is;
};

constexpr MemorySpace Host = MemorySpace::Host, Device = MemorySpace::Device,
                      Managed = MemorySpace::Managed;

constexpr Row Rows[] = {
    {"",
     "malloc calloc realloc aligned_alloc memalign valloc _mm_malloc "
     "alloca __builtin_alloca strdup",
     {Effect::Returns, 0, Host}},
    {"", "posix_memalign", {Effect::Stores, 1, Host}},
    {"", "memcpy memmove", {Effect::Copies, 2}},
    {"", "memcmp strcmp strncmp strlen fwrite", {Effect::Keeps, 1}},
    {"", "strcpy strncpy strcat", {Effect::None, 2}},
    {"", "memset fread qsort sprintf snprintf fgets __ldg", {Effect::None, 1}},
    {"", "free printf fprintf puts", {Effect::Keeps}},
    {"", "atoi atol atoll stoi stol stoul", {Effect::ReadsInput}},

    {"",
     "cudaMalloc cudaMallocAsync cudaMallocFromPoolAsync cudaMallocPitch "
     "cudaMalloc3D",
     {Effect::Stores, 1, Device}},
    {"",
     "cudaMallocManaged cudaMallocHost cudaHostAlloc "
     "cudaHostGetDevicePointer",
     {Effect::Stores, 1, Managed}},
    {"",
     "cudaMemcpy cudaMemcpyAsync cudaMemcpyToSymbol cudaMemcpyFromSymbol "
     "cudaMemcpyToSymbolAsync cudaMemcpyFromSymbolAsync",
     {Effect::Copies}},
    {"",
     "cudaLaunchKernel cudaLaunchKernelEx cudaLaunchKernelExC "
     "cudaLaunchCooperativeKernel",
     {Effect::Launches}},
    {"", "cudaGetSymbolAddress", {Effect::GivesSymbol}},
    {"",
     "cudaHostRegister cuMemHostRegister cuMemHostRegister_v2",
     {Effect::Registers}},
    {"", "cudaHostUnregister cuMemHostUnregister", {Effect::Unregisters}},
    {"", "cudaPointerGetAttributes", {Effect::Inspects}},
    {"",
     "cudaFree cudaFreeAsync cudaFreeHost cudaMemPrefetchAsync "
     "cudaMemAdvise cudaStreamAttachMemAsync",
     {Effect::Keeps}},

    {"thrust", "device_malloc device_new", {Effect::Returns, 0, Device}},
    {"thrust", "device_free", {Effect::Keeps}},

    {"sycl",
     "malloc_device aligned_alloc_device",
     {Effect::Returns, 0, Device}},
    {"sycl",
     "malloc_shared malloc_host aligned_alloc_shared aligned_alloc_host",
     {Effect::Returns, 0, Managed}},
    {"sycl", "free", {Effect::Keeps}},
};

} // namespace

unsigned RuntimeFunction::leastArguments() const {
  switch (Does) {
  case Effect::Copies:
    return 3;
  case Effect::GivesSymbol:
  case Effect::Inspects:
    return 2;
  case Effect::Stores:
  case Effect::Registers:
  case Effect::Unregisters:
    return 1;
  default:
    return 0;
  }
}

RuntimeFunction runtimeFunction(const FunctionDecl &F, const Program &P) {
  static const auto ByName = [] {
    llvm::DenseMap<std::pair<StringRef, StringRef>, RuntimeFunction> Made;
    for (const Row &R : Rows)
      for (const StringRef Name : llvm::split(R.Names, ' '))
        Made[{R.Namespace, Name}] = R.Is;
    return Made;
  }();
  const StringRef Name = nameOf(&F);
  const StringRef Namespace =
      topNamespaceOf(&F) == "std" ? "" : topNamespaceOf(&F);
  if (isa<CXXMethodDecl>(F) || (Namespace == "thrust" && !thrustUsesGpu(P)))
    return {};
  if (F.isReplaceableGlobalAllocationFunction() &&
      F.getReturnType()->isPointerType())
    return {Effect::Returns, 0, Host};
  if (const auto Known = ByName.find({Namespace, Name}); Known != ByName.end())
    return Known->second;
  if (Name.starts_with("atomic") && Namespace.empty())
    return {Effect::None, 1};
  return {Name.starts_with("cuda") ? Effect::Writes : Effect::None};
}

bool tellsOfPageableMemory(const ValueDecl &D) {
  return nameOf(&D).contains("ageableMemoryAccess") && isLibraryCode(D);
}

} // namespace gpulambda
