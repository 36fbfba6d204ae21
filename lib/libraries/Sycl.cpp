#include "libraries/Libraries.h"

namespace gpulambda {

/// Members of handler and queue, and oneAPI's free functions. Not submit and
/// host_task, whose callables run on the host.
static bool invokesKernel(const FunctionDecl &F) {
  return llvm::is_contained(
      {"single_task", "parallel_for", "parallel_for_work_group", "nd_launch"},
      nameOf(&F));
}

static bool isLaunch(const Call &C, const Program &) {
  return invokesKernel(*C.Callee);
}

static Mutability mutabilityIn(const FunctionDecl &F) {
  return invokesKernel(F) ? Mutability::Const : Mutability::Unknown;
}

const Library Sycl{"SYCL",  "sycl",       isLaunch,
                   nullptr, mutabilityIn, /*IsCompiledByNvcc=*/false};

} // namespace gpulambda
