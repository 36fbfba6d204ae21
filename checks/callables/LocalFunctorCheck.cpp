#include "checks/callables/LocalFunctorCheck.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"
#include "checks/callables/Annotations.h"
#include "checks/callables/Hoist.h"
#include "checks/callables/TypeFixes.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda {

static const RegisterCheck<LocalFunctorCheck> Registration(
    "gpu-lambda-local-functor",
    "A local, unnamed or private type, or a plain lambda, reaches the "
    "template arguments of a kernel, where nvcc cannot name it.");
namespace {

struct Mistake {
  Obstacle Why;
  /// The type as the kernel gets it, and as it is written.
  const TagDecl *Carried;
  const TagDecl *Written;
  Fix Edits;
};

const TagDecl *writtenTag(const TagDecl *Tag) {
  const TagDecl *Pattern = nullptr;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Tag))
    Pattern = Class->getTemplateInstantiationPattern();
  else if (const auto *Enum = dyn_cast<EnumDecl>(Tag))
    Pattern = Enum->getTemplateInstantiationPattern();
  return Pattern ? Pattern : Tag;
}

/// The device pass would still not instantiate such a kernel after a move.
bool isLaunchedInHostPassOnly(const Mistake &M, const Program &P) {
  return llvm::all_of(
      P.get<Launches>().carrying(M.Carried), [&](const Launch *L) {
        return P.conditionals().passOf(L->Site->getBeginLoc()) ==
               CompilationPass::Host;
      });
}

/// The types of one function may depend on each other, so they move in one fix,
/// which the first of them gets.
void planHoists(MutableArrayRef<Mistake> Mistakes, const Program &P) {
  llvm::MapVector<const FunctionDecl *, SmallVector<Mistake *, 1>> ByFunction;
  for (Mistake &M : Mistakes)
    if (M.Why.Reason == Unnameable::Local && !isLaunchedInHostPassOnly(M, P))
      ByFunction[&outermostFunction(*enclosingFunction(*M.Written))].push_back(
          &M);
  for (auto &[Function, Group] : ByFunction) {
    Hoister Mover(*enclosingFunction(*Group.front()->Written), P);
    Mistake *First = nullptr;
    for (Mistake *M : Group)
      if (Mover.addType(*M->Written) && !First)
        First = M;
    if (First) {
      Mover.chooseNames();
      First->Edits = Mover.finish();
    }
  }
}

Fix fixInPlace(const Mistake &M, const Program &P) {
  switch (M.Why.Reason) {
  case Unnameable::Private:
  case Unnameable::Protected:
    return makePublic(*M.Written, P);
  case Unnameable::Unnamed:
    return nameType(*M.Written, P);
  case Unnameable::PlainLambda:
    if (const LambdaExpr *Lambda = P.lambdaOf(cast<CXXRecordDecl>(M.Carried)))
      return annotateLambda(*Lambda, P);
    return {};
  default:
    return {};
  }
}

StringRef messageFor(Unnameable Reason) {
  switch (Reason) {
  case Unnameable::Local:
    return "%0 is local to a function, so nvcc cannot name it in a kernel's "
           "template arguments; define it at namespace scope";
  case Unnameable::Private:
    return "%0 is private, so nvcc cannot name it in a kernel's template "
           "arguments; make it public";
  case Unnameable::Protected:
    return "%0 is protected, so nvcc cannot name it in a kernel's template "
           "arguments; make it public";
  case Unnameable::Unnamed:
    return "%0 has no name, which nvcc needs for a kernel's template "
           "arguments; give it one";
  case Unnameable::LambdaOutsideFunction:
    return "this lambda is not inside a function, so nvcc cannot pass it to a "
           "kernel; define it in the function that launches it, or write a "
           "functor";
  default:
    return "this lambda has no __device__ annotation, so nvcc cannot pass it "
           "to a kernel; annotate it%select{ and compile with "
           "--extended-lambda|}1";
  }
}

} // namespace

void LocalFunctorCheck::checkProgram(const Program &P) {
  const Launches &All = P.get<Launches>();
  std::vector<Mistake> Mistakes;
  for (const Launch &L : All.all())
    for (const TagDecl *Tag : L.Carried)
      if (const Obstacle Why = !L.FollowsNvccRules || isLibraryCode(*Tag)
                                   ? Obstacle()
                                   : obstacleToNaming(*Tag);
          Why && isFirstAt(Why.Culprit->getLocation()))
        Mistakes.push_back({Why, Tag, writtenTag(Why.Culprit), {}});
  llvm::sort(Mistakes, [&](const Mistake &A, const Mistake &B) {
    return P.sources().isBeforeInTranslationUnit(A.Written->getLocation(),
                                                 B.Written->getLocation());
  });
  planHoists(Mistakes, P);

  for (const Mistake &M : Mistakes) {
    const StringRef Name = nameOf(M.Written);
    diag(M.Written->getLocation(), messageFor(M.Why.Reason))
        << (Name.empty() ? "this type" : "'" + Name.str() + "'")
        << P.dialect().AllowsExtendedLambdas << M.Edits << fixInPlace(M, P);
    constexpr size_t MostLaunches = 3;
    const auto Carriers = All.carrying(M.Carried);
    for (const Launch *L : ArrayRef(Carriers).take_front(MostLaunches))
      noteLaunch(*L, M.Carried);
  }
}

} // namespace gpulambda
