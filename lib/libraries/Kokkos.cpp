#include "libraries/Library.h"
#include "model/Program.h"
#include "model/Types.h"

namespace gpulambda {

static bool isParallelPattern(const FunctionDecl &F) {
  return llvm::is_contained(
      {"parallel_for", "parallel_reduce", "parallel_scan"}, nameOf(&F));
}

static bool isLaunch(const Call &C, const Program &P) {
  if (!isParallelPattern(*C.Callee) || !P.isDefined("KOKKOS_ENABLE_CUDA"))
    return false;
  // The policy names the space, or else the functor may.
  for (const Expr *Arg : C.Args) {
    const CXXRecordDecl *Class = classOf(Arg->getType());
    // TeamThreadRange and its like stay within the kernel that they are in.
    if (nameOf(Class).ends_with("BoundariesStruct"))
      return false;
    if (const QualType Space = memberType(Class, "execution_space");
        !Space.isNull())
      return nameOf(classOf(Space)) == "Cuda";
    if (Class && !callOperatorsOf(*Class).empty())
      break;
  }
  return true;
}

static Mutability mutabilityIn(const FunctionDecl &F) {
  return isParallelPattern(F) ? Mutability::Const : Mutability::Unknown;
}

const Library Kokkos{"Kokkos", "Kokkos", isLaunch, nullptr, mutabilityIn};

} // namespace gpulambda
