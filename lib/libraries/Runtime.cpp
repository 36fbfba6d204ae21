#include "libraries/Runtime.h"
#include "ast/ExecutionSpace.h"
#include "libraries/Algorithms.h"
#include "libraries/Forwarders.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/StringExtras.h"

namespace gpulambda {
unsigned RuntimeFunction::leastArguments() const {
  switch (Does) {
  case Effect::Copies:
    return 3;
  case Effect::Transfers:
  case Effect::GivesSymbol:
  case Effect::Inspects:
    return 2;
  case Effect::Frees:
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
  if (topNamespaceOf(&F) == "thrust" && !thrustUsesGpu(P))
    return {};
  if (F.isReplaceableGlobalAllocationFunction() &&
      F.getReturnType()->isPointerType())
    return {{Effect::Returns, 0, MemorySpace::Host, Allocator::Host, "bytes"}};
  if (!isa<CXXConstructorDecl>(F))
    for (const Description *Library : P.descriptions())
      if (const auto *Known = entryFor(&Description::Functions, F, Library))
        return {*Known, Library};
  return isLibraryCode(F) ? RuntimeFunction() : P.get<Forwarders>().describe(F);
}

bool isRuntimeStatus(QualType Type) {
  const StringRef Name = nameOf(Type->getAsTagDecl());
  return Name.starts_with("cudaError") || Name.starts_with("hipError");
}

bool isOfHostLibrary(const Decl &D) {
  const StringRef Namespace = topNamespaceOf(&D);
  return llvm::any_of(builtInDescriptions(), [&](const Description *Library) {
    return Library->HostNamespaces.hasEnding(Namespace);
  });
}

bool isOfCLibrary(const FunctionDecl &F) {
  using tooling::stdlib::Lang;
  return F.isExternC() &&
         tooling::stdlib::Symbol::named("", nameOf(&F), Lang::C);
}

bool isStream(QualType Type) {
  return Type->isPointerType() &&
         llvm::is_contained({"CUstream_st", "ihipStream_t"},
                            nameOf(Type->getPointeeType()->getAsTagDecl()));
}

bool tellsOfPageableMemory(const ValueDecl &D) {
  return nameOf(&D).contains("ageableMemoryAccess") && isLibraryCode(D);
}

} // namespace gpulambda
