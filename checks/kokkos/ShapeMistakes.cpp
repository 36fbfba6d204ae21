#include "checks/kokkos/ShapeMistakes.h"
#include "analysis/CaptureWrites.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"
#include "ast/Parents.h"
#include "ast/Types.h"
#include "libraries/Views.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace gpulambda {

StringRef layoutName(Layout Order) {
  return Order == Layout::Left ? "LayoutLeft" : "LayoutRight";
}

bool areOpposite(MemorySpace One, MemorySpace Other) {
  return (One == MemorySpace::Host && Other == MemorySpace::Device) ||
         (One == MemorySpace::Device && Other == MemorySpace::Host);
}

namespace {

/// The view and then the indices, if \p S may index one. It may have an error.
SmallVector<const Expr *, 4> asIndexing(const Stmt &S, const Program &P) {
  SmallVector<const Expr *, 4> Parts;
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&S)) {
    // Before it had a version macro, Kokkos allowed further indices.
    if (Operator->getOperator() == OO_Call && P.isDefined("KOKKOS_VERSION") &&
        !P.isDefined("KOKKOS_ENABLE_DEPRECATED_CODE"))
      append_range(Parts, Operator->arguments());
  } else if (const auto *Dependent = dyn_cast<CallExpr>(&S)) {
    Parts.push_back(Dependent->getCallee());
    append_range(Parts, Dependent->arguments());
  } else if (const auto *Failed = dyn_cast<RecoveryExpr>(&S);
             Failed && !Failed->subExpressions().empty()) {
    const std::optional<Token> Next = Lexer::findNextToken(
        P.sources().getSpellingLoc(Failed->subExpressions()[0]->getEndLoc()),
        P.sources(), P.context().getLangOpts());
    // The name of an invalid variable is a failed expression by itself.
    if (Next && Next->is(tok::l_paren) &&
        Failed->getEndLoc() != Failed->subExpressions()[0]->getEndLoc())
      append_range(Parts, Failed->subExpressions());
  }
  return Parts;
}

class Finder {
public:
  explicit Finder(const Program &P) : P(P), Written(P.get<WrittenTypes>()) {}

  /// \p F may be as written in a template, with the types of \p Instance.
  void countIndices(const FunctionDecl &F, const FunctionDecl *Instance) {
    forEachStmt(F, Lambdas::Skip, [&](const Stmt &S) {
      const SmallVector<const Expr *, 4> Parts = asIndexing(S, P);
      if (Parts.empty() ||
          llvm::any_of(Parts, llvm::IsaPred<PackExpansionExpr>))
        return;
      const std::optional<unsigned> Rank =
          kokkosViewRank(typeIn(*Parts[0], Instance));
      if (Rank && *Rank != Parts.size() - 1 && !isInUndecidedBranch(S, P))
        add(ShapeMistake::IndexCount, S, std::to_string(Parts.size() - 1),
            std::to_string(*Rank), {namedObject(Parts[0])});
    });
  }

  void checkValues(const FunctionDecl &F) {
    const bool HasViews = containsStmt(F, Lambdas::Skip, [](const Stmt &S) {
      const auto *E = dyn_cast<Expr>(&S);
      return E && kokkosViewRank(E->getType());
    });
    if (!HasViews)
      return;
    for (const Frame *Use : Written.framesOf(&F)) {
      In = Use;
      if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
        for (const CXXCtorInitializer *Init : Constructor->inits())
          if (Init->isMemberInitializer())
            checkInitialiser(*Init->getMember(), Init->getInit(), In);
      forEachEvaluatedStmt(F, Lambdas::Skip,
                           [&](const Stmt &S) { checkStatement(S, F); });
    }
  }

  std::vector<ShapeMistake> Found;

private:
  ShapeMistake &add(ShapeMistake::Kind What, const Stmt &At, StringRef Given,
                    StringRef Needed,
                    SmallVector<const DeclaratorDecl *, 2> Views) {
    Found.push_back({What, At.getBeginLoc(), Given.str(), Needed.str()});
    Found.back().Views = std::move(Views);
    return Found.back();
  }

  bool mayNotRun(const Stmt &S) const {
    return isChosenByBackEnd(S, In, P) || isChosenByShape(S, In, P);
  }

  bool compareExtents(ShapeMistake::Kind What, const Stmt &At,
                      const Extents &Given, const Extents &Needed,
                      SmallVector<const DeclaratorDecl *, 2> Views) {
    const std::optional<unsigned> I = firstDifference(Given, Needed);
    if (!I || mayNotRun(At) || isChosenByParameter(At, In, P))
      return false;
    add(What, At, Given[*I].value_or(Extent()).spelled(),
        Needed[*I].value_or(Extent()).spelled(), std::move(Views))
        .Dimension = *I;
    return true;
  }

  void checkStatement(const Stmt &S, const FunctionDecl &F) {
    if (const auto *Decls = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *D : Decls->decls())
        if (const auto *Var = dyn_cast<VarDecl>(D))
          checkInitialiser(*Var, Var->getInit(), In);
    } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
      if (const QualType Type = F.getDeclaredReturnType();
          !Type->getContainedDeducedType())
        checkTransfer(Return->getRetValue(), Type, {Type, In}, &F);
    } else if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&S)) {
      checkTransfer(Cast->getSubExpr(), Cast->getType(), {Cast, In}, nullptr);
    } else if (const Expr *Target = writtenOperand(S, P.context());
               Target && kokkosViewRank(Target->getType())) {
      const Stmt *Last = nullptr;
      for (const Stmt *Child : S.children())
        Last = Child;
      checkTransfer(cast<Expr>(Last), Target->getType(), {Target, In},
                    namedObject(Target));
    } else if (const auto Copy = asDeepCopy(S)) {
      compareExtents(ShapeMistake::CopyExtent, S,
                     shapeOf({Copy->second, In}, P).Sizes,
                     shapeOf({Copy->first, In}, P).Sizes,
                     {namedObject(Copy->first), namedObject(Copy->second)});
    } else if (const auto *List = dyn_cast<InitListExpr>(&S)) {
      checkAggregate(*List);
    } else if (const std::optional<LooseCall> C = asLooseCall(S)) {
      checkCall(S, *C);
    }
  }

  void checkAggregate(const InitListExpr &List) {
    const CXXRecordDecl *Class = classOf(List.getType());
    // Nothing says with which arguments a template is written here.
    if (!Class || Class->getNumBases() || isLibraryCode(*Class) ||
        !Class->isAggregate() || Class->getTemplateInstantiationPattern())
      return;
    for (auto [Field, Init] : llvm::zip(Class->fields(), List.inits()))
      checkInitialiser(*Field, Init, nullptr);
  }

  void checkCall(const Stmt &S, const LooseCall &C) {
    const std::optional<Call> Known = asCall(S);
    if (Known)
      checkConstruction(*Known);
    if (C.Candidates.size() != 1 || isLibraryCode(*C.Candidates[0]))
      return;
    const FunctionDecl &Callee = *C.Candidates[0];
    for (auto [Param, Arg] : llvm::zip(Callee.parameters(), C.Args)) {
      // A parameter whose type is deduced fits its argument in every build.
      const bool IsDeduced =
          Callee.getPrimaryTemplate() &&
          classOf(Param->getType()) == classOf(unconverted(Arg)->getType());
      if (!IsDeduced && kokkosViewRank(Param->getType()))
        checkInitialiser(*Param, Arg,
                         Known ? Written.enter(*Known, In) : nullptr);
    }
  }

  void checkConstruction(const Call &C) {
    const Extents Given = givenExtents(C, In, P);
    if (Given.empty())
      return;
    const Extents Static = staticExtentsOf(C.Site->getType());
    const size_t Dynamic = llvm::count_if(
        Static, [](const std::optional<Extent> &Size) { return !Size; });
    if (Given.size() == Static.size())
      compareExtents(ShapeMistake::StaticExtent, *C.Site, Given, Static, {});
    else if (Given.size() != Dynamic && !mayNotRun(*C.Site) &&
             !isChosenByRank(*C.Site))
      add(ShapeMistake::ExtentCount, *C.Site, std::to_string(Given.size()),
          std::to_string(Dynamic), {});
  }

  /// Generic code makes a view in a branch for each rank; only one runs.
  bool isChosenByRank(const Stmt &S) const {
    return In && In->Site.Callee->isTemplateInstantiation() &&
           llvm::any_of(outwardsFrom(S, P),
                        llvm::IsaPred<IfStmt, SwitchStmt, ConditionalOperator>);
  }

  void checkInitialiser(const DeclaratorDecl &D, const Expr *Init,
                        const Frame *TypeIn) {
    if (Init && kokkosViewRank(D.getType()) &&
        !D.getType()->getContainedDeducedType())
      checkTransfer(Init, D.getType(),
                    Written.declared(D, D.getTypeSourceInfo(), TypeIn), &D);
  }

  void checkTransfer(const Expr *Value, QualType Type, const Term &To,
                     const DeclaratorDecl *Destination) {
    const std::optional<unsigned> Rank = kokkosViewRank(Type);
    if (!Value || !Rank)
      return;
    const Term From(unconverted(Value), In);
    // The constructor of the destination itself has no source.
    if (kokkosViewRank(From.Type) != Rank ||
        (isa<CXXConstructExpr>(From.Value) &&
         !isa<CXXTemporaryObjectExpr>(From.Value)))
      return;
    const Shape Has = shapeOf(From, P);
    if (compareExtents(ShapeMistake::StaticExtent, *From.Value, Has.Sizes,
                       staticExtentsOf(Type), {Destination}))
      return;
    const KokkosTraits Source = traitsOf(From, P),
                       Target = To ? traitsOf(To, P) : KokkosTraits();
    if (areOpposite(Source.Memory, Target.Memory) && !mayNotRun(*From.Value)) {
      const bool IsOfHost = Source.Memory == MemorySpace::Host;
      add(ShapeMistake::OtherSpace, *From.Value, IsOfHost ? "host" : "device",
          IsOfHost ? "device" : "host", {Destination});
      return;
    }
    const Layout Given = Source.Order, Needed = Target.Order;
    if (Given == Needed || Given == Layout::Unknown ||
        (Needed != Layout::Left && Needed != Layout::Right) ||
        (Given == Layout::Stride ? !Has.Gaps : *Rank < 2) ||
        mayNotRun(*From.Value))
      return;
    const bool IsStrided = Given == Layout::Stride;
    ShapeMistake &M =
        add(IsStrided ? ShapeMistake::Strided : ShapeMistake::OtherLayout,
            *From.Value, layoutName(IsStrided ? Has.TakenFrom : Given),
            layoutName(Needed), {Destination});
    M.Subview = Has.Gaps;
    M.IsOnlyOnGpu = Given != traitsInThisBuild(From.Type).Order ||
                    (!IsStrided && Needed != traitsInThisBuild(Type).Order);
  }

  const Program &P;
  WrittenTypes &Written;
  const Frame *In = nullptr;
};

} // namespace

ShapeMistakes::ShapeMistakes(const Program &P) {
  if (!P.isDefined("KOKKOS_FUNCTION"))
    return;
  Finder Search(P);
  for (const FunctionDecl *F : P.functions()) {
    if (!F->isDependentContext())
      Search.checkValues(*F);
    for (const FunctionDecl *Instance : instancesToRead(*F, P))
      Search.countIndices(*F, Instance);
  }
  All = std::move(Search.Found);
}

} // namespace gpulambda
