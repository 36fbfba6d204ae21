#include "checks/kokkos/SpaceMistakes.h"
#include "analysis/Launches.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"
#include "checks/kokkos/ShapeMistakes.h"
#include "libraries/Views.h"
#include "clang/AST/ASTLambda.h"

namespace gpulambda {
namespace {

bool indexesView(const Call &C) {
  return C.Object && kokkosViewRank(C.Object->getType()) &&
         (llvm::is_contained({OO_Call, OO_Subscript},
                             C.Callee->getOverloadedOperator()) ||
          nameOf(C.Callee) == "access");
}

/// A functor has a call operator for each work tag, often for different spaces.
bool servesPolicy(const FunctionDecl &Operator, QualType Policy) {
  const CXXRecordDecl *Tag = classOf(memberType(classOf(Policy), "work_tag"));
  const CXXRecordDecl *First =
      Operator.param_empty() ? nullptr
                             : classOf(Operator.getParamDecl(0)->getType());
  return Tag ? First == Tag : !First || topNamespaceOf(First) == "Kokkos";
}

/// Follows the calls of code whose side is known.
class Walker {
public:
  explicit Walker(const Program &P) : P(P), Written(P.get<WrittenTypes>()) {}

  void walkPattern(const CallSite &Site) {
    const ArrayRef<const Expr *> Args = policyAndCallable(Site);
    if (Args.size() != 2)
      return;
    for (const Frame *In : Written.framesOf(Site.Caller)) {
      start(executionSpaceOf(Site, In, P), Site.Site);
      walkCallable(Site, *Args[1], In, Args[0]->getType());
    }
  }

  void walkKernel(const CallSite &Site) {
    start(Space::Device, Site.Site);
    walk(*Site.Callee, Written.enter(Site, nullptr), nullptr);
  }

  /// Call this last: a function that a kernel calls lacks an annotation, which
  /// is another check's finding.
  void walkHostFunction(const FunctionDecl &F) {
    if (!isHostRoot(F) || isListed(F, P.options().Launchers))
      return;
    for (const Frame *In : Written.framesOf(&F)) {
      start(Space::Host, nullptr);
      walk(F, In, nullptr);
    }
  }

  std::vector<ForeignAccess> Found;

private:
  void start(Space Where, const Expr *By) {
    Side = Where;
    Pattern = By;
    Visits.clear();
  }

  bool isHostRoot(const FunctionDecl &F) const {
    const Annotation Marked = annotationOf(F);
    return !Marked.Device && !Marked.Kernel && !F.isDependentContext() &&
           !F.isConstexpr() && F.getOverloadedOperator() != OO_Call &&
           !enclosingFunction(F) && !InKernels.contains(F.getCanonicalDecl());
  }

  void walkCallable(const Call &Site, const Expr &Callable, const Frame *In,
                    QualType Policy) {
    const CXXRecordDecl *Class = classOf(Callable.getType());
    if (!Class)
      return;
    for (const FunctionDecl *Operator : callOperatorsOf(*Class)) {
      if (Class->isLambda())
        walk(*Operator, In, nullptr);
      else if (Policy.isNull() || !servesPolicy(*Operator, Policy))
        continue;
      else if (Operator->hasBody())
        walk(*Operator, Written.enter({Site.Site, Operator, &Callable, {}}, In),
             nullptr);
      else
        walkTemplate(writtenForm(*Operator), {&Callable, In});
    }
  }

  /// In an editor Kokkos has no bodies, and so never instantiates an operator.
  void walkTemplate(const FunctionDecl &Operator, const Term &Functor) {
    forEachEvaluatedStmt(Operator, Lambdas::Enter, [&](const Stmt &S) {
      const auto *C = dyn_cast<CallExpr>(&S);
      if (!C || isInUndecidedBranch(S, P) ||
          isLeftOutOnDevice(S.getBeginLoc(), P))
        return;
      const std::optional<Call> Known = asCall(S);
      const DeclaratorDecl *Member = !Known ? namedView(C->getCallee())
                                     : indexesView(*Known)
                                         ? namedView(Known->Object)
                                         : nullptr;
      for (const FieldDecl *Field : classOf(Functor.Type)->fields())
        if (Member && Field->getLocation() == Member->getLocation() &&
            kokkosViewRank(Field->getType()) &&
            isForeign(*C, Written.fieldOf(Functor, *Field), Functor.In))
          Found.push_back({C, Field, Side, Pattern, &Operator, nullptr});
    });
  }

  void walk(const FunctionDecl &F, const Frame *In, const Expr *Entry) {
    constexpr unsigned MostVisits = 8;
    if (isLibraryCode(F) || Visits[&F]++ >= MostVisits)
      return;
    if (Side != Space::Host)
      InKernels.insert(F.getCanonicalDecl());
    forEachEvaluatedStmt(F, Lambdas::Skip, [&](const Stmt &S) {
      const std::optional<Call> C = asCall(S);
      if (!C ||
          (Side == Space::Device && isLeftOutOnDevice(S.getBeginLoc(), P)))
        return;
      if (indexesView(*C)) {
        if (isForeign(*C->Site, {C->Object, In}, In))
          Found.push_back(
              {C->Site, namedView(C->Object), Side, Pattern, &F, Entry});
      } else if (isLibraryCode(*C->Callee)) {
        if (runsCallablesInPlace(*C))
          for (const Expr *Arg : C->Args)
            walkCallable(*C, *Arg, In, {});
      } else if (!isListed(*C->Callee, P.options().Launchers) &&
                 !annotationOf(*C->Callee).Kernel &&
                 (Side != Space::Host || !isHostRoot(*C->Callee))) {
        walk(*C->Callee, Written.enter(*C, In), Entry ? Entry : C->Site);
      }
    });
  }

  static bool runsCallablesInPlace(const Call &C) {
    if (isParallelPattern(*C.Callee))
      return isNestedPattern(C);
    // A parallel algorithm of the C++ library may run on a GPU.
    return isNamed(C.Callee, "Kokkos", "single") ||
           (C.Callee->isInStdNamespace() && C.Args.size() > 2 &&
            !nameOf(classOf(C.Args[0]->getType())).ends_with("_policy"));
  }

  bool isForeign(const Expr &Access, const Term &View, const Frame *In) const {
    const Space Other = Side == Space::Host ? Space::Device : Space::Host;
    return Side != Space::Unknown && traitsOf(View, P).Memory == Other &&
           !isChosenByBackEnd(Access, In, P) &&
           !(Pattern && isChosenByBackEnd(*Pattern, nullptr, P));
  }

  const Program &P;
  WrittenTypes &Written;
  Space Side = Space::Unknown;
  const Expr *Pattern = nullptr;
  llvm::DenseMap<const FunctionDecl *, unsigned> Visits;
  llvm::DenseSet<const FunctionDecl *> InKernels;
};

} // namespace

std::vector<ForeignAccess> findForeignAccesses(const Program &P) {
  if (!P.isDefined("KOKKOS_FUNCTION"))
    return {};
  Walker Search(P);
  for (const Launch &L : P.get<Launches>().all())
    if (annotationOf(*L.Callee).Kernel)
      Search.walkKernel(L);
  for (const CallSite &Site : P.calls())
    if (isParallelPattern(*Site.Callee) && !isNestedPattern(Site))
      Search.walkPattern(Site);
  for (const FunctionDecl *F : P.functions())
    Search.walkHostFunction(*F);
  return std::move(Search.Found);
}

static std::optional<ImpossibleCopy> checkCopy(const Expr &Site, const Term &To,
                                               const Term &From,
                                               const Program &P) {
  const KokkosTraits A = traitsOf(To, P), B = traitsOf(From, P);
  const auto Pairs = [](auto X, auto Y, auto One, auto Other) {
    return (X == One && Y == Other) || (X == Other && Y == One);
  };
  if (!Pairs(A.Memory, B.Memory, Space::Host, Space::Device) ||
      kokkosViewRank(To.Type) != kokkosViewRank(From.Type) ||
      isChosenByBackEnd(Site, To.In, P) || isChosenByShape(Site, To.In, P))
    return std::nullopt;
  for (const Term &View : {From, To})
    if (const Expr *Subview = shapeOf(View, P).Gaps)
      return ImpossibleCopy{&Site, Subview, A.Order, B.Order};
  if (kokkosViewRank(To.Type) > 1U &&
      Pairs(A.Order, B.Order, Layout::Left, Layout::Right))
    return ImpossibleCopy{&Site, nullptr, A.Order, B.Order};
  return std::nullopt;
}

std::vector<ImpossibleCopy> findImpossibleCopies(const Program &P) {
  std::vector<ImpossibleCopy> Found;
  for (const CallSite &Site : P.calls()) {
    auto Views = asDeepCopy(*Site.Site);
    if (nameOf(Site.Callee).ends_with("_and_copy") && mirroredView(Site))
      Views = {Site.Site, mirroredView(Site)};
    if (!Views)
      continue;
    for (const Frame *In : P.get<WrittenTypes>().framesOf(Site.Caller))
      if (const std::optional<ImpossibleCopy> Copy =
              checkCopy(*Site.Site, {Views->first, In}, {Views->second, In}, P))
        Found.push_back(*Copy);
  }
  return Found;
}

} // namespace gpulambda
