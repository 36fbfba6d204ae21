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

constexpr RuntimeFunction hostAllocation(StringRef Parameters) {
  return {Effect::Returns, 0, Host, Allocator::Host, Parameters};
}
constexpr RuntimeFunction transfer(StringRef Parameters,
                                   bool IsAsynchronous = false) {
  return {Effect::Transfers, 0, {}, {}, Parameters, IsAsynchronous};
}
constexpr RuntimeFunction freeing(Allocator Family) {
  return {Effect::Frees, 0, {}, Family};
}

constexpr Row Rows[] = {
    {"", "malloc valloc _mm_malloc alloca __builtin_alloca",
     hostAllocation("bytes")},
    {"", "realloc aligned_alloc memalign", hostAllocation("- bytes")},
    {"", "calloc", hostAllocation("times bytes")},
    {"", "strdup", hostAllocation("")},
    {"",
     "posix_memalign",
     {Effect::Stores, 1, Host, Allocator::Host, "result - bytes"}},
    {"", "free _mm_free", freeing(Allocator::Host)},
    {"", "memcpy memmove", {Effect::Copies, 2}},
    {"", "memcmp strcmp strncmp strlen fwrite", {Effect::Keeps, 1}},
    {"", "strcpy strncpy strcat", {Effect::None, 2}},
    {"", "memset fread qsort sprintf snprintf fgets __ldg", {Effect::None, 1}},
    {"", "printf fprintf puts", {Effect::Keeps}},
    {"", "atoi atol atoll stoi stol stoul", {Effect::ReadsInput}},

    {"",
     "cudaMalloc cudaMallocAsync cudaMallocFromPoolAsync",
     {Effect::Stores, 1, Device, Allocator::Cuda, "result bytes"}},
    {"",
     "cudaMallocPitch",
     {Effect::Stores, 1, Device, Allocator::Cuda, "result - row"}},
    {"", "cudaMalloc3D", {Effect::Stores, 1, Device, Allocator::Cuda}},
    {"",
     "cudaMallocManaged",
     {Effect::Stores, 1, Managed, Allocator::Cuda, "result bytes"}},
    {"",
     "cudaMallocHost cudaHostAlloc",
     {Effect::Stores, 1, Managed, Allocator::Pinned, "result bytes"}},
    {"",
     "cudaHostGetDevicePointer",
     {Effect::Stores, 1, Managed, Allocator::Unknown, "result same"}},
    {"", "cudaFree cudaFreeAsync", freeing(Allocator::Cuda)},
    {"", "cudaFreeHost", freeing(Allocator::Pinned)},
    {"", "cudaMemcpy", transfer("to from bytes kind")},
    {"", "cudaMemcpyAsync", transfer("to from bytes kind stream", true)},
    {"", "cudaMemcpy2D", transfer("to to-pitch from from-pitch bytes - kind")},
    {"", "cudaMemcpy2DAsync",
     transfer("to to-pitch from from-pitch bytes - kind stream", true)},
    {"", "cudaMemcpyToSymbol", transfer("to-symbol from bytes offset kind")},
    {"", "cudaMemcpyToSymbolAsync",
     transfer("to-symbol from bytes offset kind stream", true)},
    {"", "cudaMemcpyFromSymbol", transfer("to from-symbol bytes offset kind")},
    {"", "cudaMemcpyFromSymbolAsync",
     transfer("to from-symbol bytes offset kind stream", true)},
    {"", "cudaMemset", transfer("to value bytes")},
    {"", "cudaMemsetAsync", transfer("to value bytes stream", true)},
    {"", "cudaMemset2D", transfer("to to-pitch value bytes")},
    {"", "cudaMemset2DAsync",
     transfer("to to-pitch value bytes - stream", true)},
    {"",
     "cudaLaunchKernel cudaLaunchCooperativeKernel",
     {Effect::Launches,
      0,
      {},
      {},
      "kernel grid block arguments shared stream"}},
    {"",
     "cudaLaunchKernelExC",
     {Effect::Launches, 0, {}, {}, "- kernel arguments"}},
    {"", "cudaLaunchKernelEx", {Effect::Launches, 0, {}, {}, "- kernel"}},
    {"", "cudaGraphLaunch", {Effect::RunsGraph}},
    {"", "cudaStreamSynchronize", {Effect::Waits}},
    {"", "cudaGetSymbolAddress", {Effect::GivesSymbol}},
    {"",
     "cudaHostRegister cuMemHostRegister cuMemHostRegister_v2",
     {Effect::Registers}},
    {"", "cudaHostUnregister cuMemHostUnregister", {Effect::Unregisters}},
    {"", "cudaPointerGetAttributes", {Effect::Inspects}},
    {"",
     "cudaMemPrefetchAsync cudaMemAdvise cudaStreamAttachMemAsync "
     "cudaEventRecord "
     "cudaGetLastError cudaPeekAtLastError cudaGetErrorString cudaGetErrorName",
     {Effect::Keeps}},
    {"",
     "cudaStreamCreate cudaStreamCreateWithFlags cudaStreamCreateWithPriority",
     {Effect::Stores, 1}},

    {"thrust", "device_malloc", {Effect::Returns, 0, Device, Allocator::Cuda}},
    {"thrust",
     "device_new",
     {Effect::Returns, 0, Device, Allocator::Cuda, "initialises"}},
    {"thrust", "device_free", freeing(Allocator::Cuda)},

    {"sycl",
     "malloc_device",
     {Effect::Returns, 0, Device, Allocator::Sycl, "count"}},
    {"sycl",
     "aligned_alloc_device",
     {Effect::Returns, 0, Device, Allocator::Sycl, "- count"}},
    {"sycl",
     "malloc_shared malloc_host",
     {Effect::Returns, 0, Managed, Allocator::Sycl, "count"}},
    {"sycl",
     "aligned_alloc_shared aligned_alloc_host",
     {Effect::Returns, 0, Managed, Allocator::Sycl, "- count"}},
    {"sycl", "free", freeing(Allocator::Sycl)},
    {"sycl", "queue::memcpy handler::memcpy", transfer("to from bytes", true)},
    {"sycl", "queue::memset handler::memset", transfer("to value bytes", true)},
};

} // namespace

unsigned RuntimeFunction::leastArguments() const {
  switch (Does) {
  case Effect::Copies:
  case Effect::Transfers:
    return 3;
  case Effect::GivesSymbol:
  case Effect::Inspects:
    return 2;
  case Effect::Frees:
  case Effect::Waits:
  case Effect::Stores:
  case Effect::Registers:
  case Effect::Unregisters:
    return 1;
  default:
    return 0;
  }
}

std::optional<size_t> RuntimeFunction::positionOf(StringRef Meaning,
                                                  const Call &C) const {
  size_t Position = 0;
  for (const StringRef Word : llvm::split(Parameters, ' ')) {
    if (Word == Meaning && Position < C.Args.size())
      return Position;
    ++Position;
  }
  return std::nullopt;
}

const Expr *RuntimeFunction::argument(StringRef Meaning, const Call &C) const {
  const std::optional<size_t> Position = positionOf(Meaning, C);
  return Position ? C.Args[*Position] : nullptr;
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
  if (Namespace == "thrust" && !thrustUsesGpu(P))
    return {};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F))
    return Namespace.empty()
               ? RuntimeFunction()
               : ByName.lookup(
                     {Namespace,
                      (nameOf(Method->getParent()) + "::" + Name).str()});
  if (F.isReplaceableGlobalAllocationFunction() &&
      F.getReturnType()->isPointerType())
    return hostAllocation("bytes");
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
