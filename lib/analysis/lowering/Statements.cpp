// Lowers a function's CFG: its blocks, branches and statements.
#include "analysis/DoubtfulFunctions.h"
#include "analysis/lowering/BlockOrder.h"
#include "analysis/lowering/FunctionLowering.h"
#include "analysis/lowering/LibraryModels.h"
#include "ast/DroppedStatements.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "ast/MacroAnnotations.h"
#include "ast/Parents.h"
#include "libraries/Libraries.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Basic/OpenMPKinds.h"

namespace gpulambda {

/// Whether a static local is set up as a global is, before anything runs.
static bool isInitialisedAhead(const VarDecl &Var) {
  if (!Var.isStaticLocal() || !Var.getInit() || Var.hasConstantInitialization())
    return true;
  // An object keeps what earlier calls did to it.
  bool IsIndependent = Var.getType()->isRecordType();
  forEachStmt(Var.getInit(), Lambdas::Skip, [&](const Stmt &S) {
    const VarDecl *Used = asVariable(S);
    IsIndependent &= !isa<CXXThisExpr>(S) && !(Used && Used->hasLocalStorage());
  });
  return IsIndependent;
}

/// If a class has an error, clang drops its constructors' initialisers, and
/// cannot build the CFG of its destructor.
static bool hasInvalidParts(const FunctionDecl &F) {
  return F.isInvalidDecl() ||
         (isa<CXXConstructorDecl, CXXDestructorDecl>(F) &&
          cast<CXXMethodDecl>(F).getParent()->isInvalidDecl());
}

void lowerDefinition(const ValueDecl &D, flow::SymbolId Symbol,
                     UnitBuilder &Unit) {
  if (const auto *Var = dyn_cast<VarDecl>(&D)) {
    Var = Var->getDefinition();
    if (Var && !Var->isInvalidDecl() && !Var->hasAttr<CUDASharedAttr>() &&
        isInitialisedAhead(*Var) && !lacksInitialiser(*Var, Unit.program()))
      FunctionLowering(Unit).lowerInitialiser(*Var, Symbol);
    return;
  }
  const FunctionDecl *F = cast<FunctionDecl>(D).getDefinition();
  // The body of a lambda's function pointer is a placeholder.
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(F);
  if (!F || !F->getBody() || F->isDependentContext() || isLibraryCode(*F) ||
      (Method && Method->isLambdaStaticInvoker()))
    return;
  const size_t Lowered = Unit.unit().Functions.size();
  if (!hasInvalidParts(*F) && !isOwnLauncher(*F, Unit.program()))
    FunctionLowering(Unit).lowerFunction(*F, Symbol);
  if (Unit.unit().Functions.size() != Lowered)
    return;
  Unit.openMembersIn(*F);
  Unit.unit().Symbols[Symbol].HasLostDefinition =
      !F->isInlined() && !F->isTemplateInstantiation();
  Unit.unit().Notes.IsIncomplete |= !isOwnLauncher(*F, Unit.program());
}

void FunctionLowering::finish(flow::Function F) {
  Body.Facts = std::move(Facts);
  Body.Arguments = std::move(Arguments);
  F.IsExported = Unit.unit().Symbols[F.Symbol].Usr;
  appendSlice(std::move(Body), F, Unit.unit());
}

void FunctionLowering::lowerInitialiser(const VarDecl &Var,
                                        flow::SymbolId Symbol) {
  const Register Address = slotOf(Var);
  if (!Var.getInit() || isAggregate(Var.getType()))
    copy(Address, constant(0), sizeOf(Var.getType()));
  initialise(Address, Var.getType(), Var.getInit());
  publishInitial(Var, Address, Var.getInit());
  publishWrites();
  if (livesOnDevice(Var))
    Unit.place(Var.getType());
  Body.Blocks.push_back({{0, static_cast<uint32_t>(Facts.size())}});
  flow::Function F{Symbol, Unit.site(Var.getLocation())};
  F.RunsOnDevice = livesOnDevice(Var);
  F.RunsOnHost = !F.RunsOnDevice;
  finish(F);
}

void FunctionLowering::lowerFunction(const FunctionDecl &Definition,
                                     flow::SymbolId Symbol) {
  Owner = &Definition;
  const SourceRange Text = writtenForm(Definition).getSourceRange();
  if (P.conditionals().hasOffloadPragma(Text))
    return;
  const std::unique_ptr<CFG> Graph = buildGraph();
  if (!Graph)
    return;
  flow::Function F{Symbol, Unit.site(Owner->getLocation())};
  F.IsKernel = annotationOf(*Owner).Kernel;
  F.IsMain = Owner->isMain();
  F.IsMethod = Owner->isCXXInstanceMember();

  F.RunsOnHost = !isDeviceOnly(*Owner);
  F.RunsOnDevice = !F.RunsOnHost || Owner->getOverloadedOperator() == OO_Call ||
                   annotationOf(*Owner).Device || Owner->isConstexpr() ||
                   mayHaveEmptyAnnotation(*Owner, P);
  KnowsCounters = F.RunsOnHost;
  RunsOnDevice = F.RunsOnDevice;
  MayRunOnDevice = F.RunsOnDevice || !Context.getLangOpts().CUDA;
  const SourceLocation Difference =
      F.RunsOnDevice ? P.conditionals().firstPassDifference(Text)
                     : SourceLocation();
  if (F.RunsOnHost)
    PassesPart = Difference;
  IsInDoubt = P.get<DoubtfulFunctions>().contains(Definition);
  F.MaxThreads = maxThreadsOf(*Owner, P);

  const auto Note = [&](const Stmt *S) { Elements.insert(S); };
  Graph->VisitBlockStmts(Note);
  const std::vector<OrderedBlock> Order = orderBlocks(*Graph);
  std::vector<uint32_t> Positions(Graph->getNumBlockIDs(), None);
  for (auto [Position, Entry] : llvm::enumerate(Order))
    Positions[Entry.Block->getBlockID()] = Position;
  for (const auto &[Block, LoopEnd] : Order) {
    flow::Block Made{{static_cast<uint32_t>(Facts.size())},
                     {static_cast<uint32_t>(Body.Edges.size())},
                     LoopEnd.value_or(None)};
    if (Body.Blocks.empty()) {
      bindParameters();
      if (Difference.isValid())
        act(Op::Unseen, None, None, 0, flow::OnDevice);
    }
    lowerBlock(*Block);
    Made.Aborts = aborts(*Block);
    if (!Made.Aborts)
      addEdges(*Block, Positions);
    Made.Facts.Count = Facts.size() - Made.Facts.First;
    Made.Edges.Count = Body.Edges.size() - Made.Edges.First;
    Body.Blocks.push_back(Made);
  }
  // A loop ends by its own condition, or else by its last way out.
  for (auto [Head, Loop] : llvm::enumerate(Body.Blocks)) {
    bool IsOwnExit = false;
    for (size_t I = Head; Loop.LoopEnd != None && I < Loop.LoopEnd; ++I)
      for (const flow::Edge &E : Body.Blocks[I].Edges.in(Body.Edges))
        if (E.Target >= Loop.LoopEnd && !IsOwnExit) {
          Loop.LoopExit = E.Target;
          IsOwnExit = isLoop(Order[I].Block->getTerminatorStmt());
        }
  }
  finish(F);
}

bool FunctionLowering::isWhollySeen() {
  if (!IsWhollySeen)
    IsWhollySeen = gpulambda::isWhollySeen(*Owner, P);
  return *IsWhollySeen;
}

bool FunctionLowering::isHostOnly() const {
  return Owner && !isDeviceOnly(*Owner) && !annotationOf(*Owner).Device;
}

void FunctionLowering::bindParameters() {
  int64_t Position = 0;
  const auto Next = [&](uint64_t Size, SiteId Site = None) {
    return add({Op::Parameter, MemorySpace::Unknown, 0, None, None, None, Site,
                Position++, Size});
  };
  const auto *Method = dyn_cast<CXXMethodDecl>(Owner);
  if (Method && Method->isImplicitObjectMemberFunction())
    This = Next(sizeof(void *));
  const bool IsKernel = annotationOf(*Owner).Kernel;
  for (const ParmVarDecl *Param : Owner->parameters()) {
    const QualType Type = Param->getType();
    const Register Given =
        Next(isAggregate(Type) ? 0 : std::max(sizeOf(Type), 1U),
             IsKernel && Type->isReferenceType()
                 ? Unit.site(Param->getLocation(), nameOf(Param),
                             Role::ReferenceParameter)
                 : None);
    // A kernel has the device's copy of an aggregate, and a function the
    // caller's.
    if (isAggregate(Type) && !IsKernel)
      Slots[Param] = Given;
    else if (Type->isRealFloatingType())
      FloatParameters[Param] = Given;
    else
      assign(slotOf(*Param), Type, Given);
  }
  if (isAggregate(Owner->getReturnType()))
    ResultSlot = Next(0);
  if (isLambdaCallOperator(Owner))
    Method->getParent()->getCaptureFields(Captures, ThisCapture);
  installTables();
}

void FunctionLowering::installTables() {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Owner);
  if (!Constructor)
    return;
  const CXXRecordDecl &Class = *Constructor->getParent();
  for (const auto &[Offset, Table] : Unit.tablesOf(Class))
    storePointer(offset(This, Offset),
                 add({Op::Table, MemorySpace::Unknown, 0, None, None, None,
                      Unit.site(Constructor->getLocation(), displayName(Class),
                                Role::Construction),
                      Table}));
}

static const Stmt *statementOf(const CFGElement &Element) {
  if (const auto Init = Element.getAs<CFGInitializer>())
    return Init->getInitializer()->getInit();
  const auto Statement = Element.getAs<CFGStmt>();
  return Statement ? Statement->getStmt() : nullptr;
}

/// An expression is lowered from the top, so that an object is made in its
/// place. Only its parts in other blocks are lowered on their own.
void FunctionLowering::lowerBlock(const CFGBlock &Block) {
  llvm::SmallPtrSet<const Stmt *, 32> Parts;
  SmallVector<CFGElement, 16> Roots;
  for (const CFGElement &Element : llvm::reverse(Block)) {
    const Stmt *Root = statementOf(Element);
    if (Root && Parts.contains(Root) && Element.getAs<CFGStmt>())
      continue;
    Roots.push_back(Element);
    SmallVector<const Stmt *, 16> Pending = {Root};
    while (!Pending.empty()) {
      const Stmt *S = Pending.pop_back_val();
      if (!isa_and_nonnull<Expr, DeclStmt, ReturnStmt>(S) ||
          (S != Root && Results.count(dyn_cast<Expr>(S))) ||
          !Parts.insert(S).second || isa<StmtExpr>(S))
        continue;
      append_range(Pending, S->children());
    }
  }
  for (const CFGElement &Element : llvm::reverse(Roots))
    lowerElement(Element);
  Doubts = 0;
}

flow::FactFlags FunctionLowering::doubtsAbout(const Stmt &S) {
  const SourceLocation Loc = S.getBeginLoc();
  const bool ImaginesGpu = MacroAnnotations::activeIn(Context);
  if (IsInDoubt || (ImaginesGpu && Loc.isValid() && dependsOnBuild(Loc, P)))
    return flow::UncertainOnDevice | flow::UncertainOnHost;
  if (!MayRunOnDevice || Loc.isInvalid())
    return 0;
  if (ImaginesGpu && isLeftOutOnDevice(Loc, P))
    return flow::UncertainOnDevice;
  const bool IsPastParting =
      PassesPart.isValid() && PassesPart < P.sources().getExpansionLoc(Loc);
  return IsPastParting || P.conditionals().mayBeHostOnly(S, *Owner)
             ? flow::UncertainOnDevice
             : 0;
}

/// The variable that is the result itself, so that the project's copy or move
/// constructor does not run.
static const VarDecl *elidedVariableOf(const ReturnStmt &Return) {
  const VarDecl *Var = Return.getNRVOCandidate();
  const auto *Copy =
      dyn_cast<CXXConstructExpr>(Return.getRetValue()->IgnoreImplicit());
  return Var && Var->isNRVOVariable() && Copy &&
                 !Copy->getConstructor()->isTrivial() &&
                 !isLibraryCode(*Copy->getConstructor())
             ? Var
             : nullptr;
}

/// Whether \p E makes an object that nothing takes.
static bool isDiscarded(const Expr &E, const Program &P) {
  const Stmt *User = userOf<ParenExpr, ExprWithCleanups>(E, P);
  return E.isPRValue() && User && !isa<Expr, DeclStmt, ReturnStmt>(User) &&
         !isa_and_nonnull<StmtExpr>(P.parentOf(*User));
}

void FunctionLowering::lowerElement(const CFGElement &Element) {
  const Stmt *S = statementOf(Element);
  Doubts = S ? doubtsAbout(*S) : 0;
  if (const auto Init = Element.getAs<CFGInitializer>())
    lowerMemberInitialiser(*Init->getInitializer());
  else if (S)
    lowerStatement(*S);
  else
    return lowerDestructor(Element);
  publishWrites();
  const Stmt *User =
      isa_and_nonnull<Expr>(S) ? userOf<ParenExpr>(*S, P) : nullptr;
  if (!isa_and_nonnull<Expr>(User) || isa<ExprWithCleanups>(User) ||
      Element.getAs<CFGInitializer>()) {
    if (const auto Value = Results.find(dyn_cast_or_null<Expr>(S));
        Value != Results.end()) {
      discard(Value->second);
      if (!Element.getAs<CFGInitializer>() && isDiscarded(*Value->first, P))
        addTemporary(Value->second, *Value->first);
    }

    endFullExpression();
  }
}

void FunctionLowering::lowerStatement(const Stmt &S) {
  if (const auto *E = dyn_cast<Expr>(&S)) {
    const Register Value = lower(E);
    Results[E] = Value;
  } else if (const auto *Decls = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Decls->decls())
      if (const auto *Var = dyn_cast<VarDecl>(D))
        lowerDeclaration(*Var);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S);
             Return && Return->getRetValue()) {
    const QualType Type = Owner->getReturnType();
    if (const VarDecl *Same = elidedVariableOf(*Return);
        Same && ResultSlot != None)
      copy(ResultSlot, slotOf(*Same), sizeOf(Type));
    else if (ResultSlot != None)
      initialise(ResultSlot, Type, Return->getRetValue());
    else if (const Register Value = lower(Return->getRetValue());
             isTracked(Type))
      add(Op::Return, some(Value));
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(&S)) {
    for (const Expr *Input : Assembly->inputs())
      if (Input->isPRValue() && Input->getType()->isArithmeticType())
        lower(Input);
    for (const Expr *Output : Assembly->outputs()) {
      const Register Address = lower(Output);
      touch(Address, *Output, flow::Writes);
      assign(Address, Output->getType(), None);
    }
    if (llvm::any_of(Assembly->inputs(), [](const Expr *Input) {
          return Input->getType()->isPointerType();
        }))
      act(Op::Unseen, None);
  } else if (const auto *Region = dyn_cast<OMPExecutableDirective>(&S)) {
    // It follows its body, which has set each thread's own copy of these.
    for (OMPClause *Clause : Region->clauses())
      if (isa<OMPPrivateClause, OMPFirstprivateClause>(Clause))
        for (const Stmt *Named : Clause->children())
          if (const VarDecl *Var = asVariable(*Named);
              Var && !Var->getType()->isReferenceType())
            assign(slotOf(*Var), Var->getType(), None);
  }
}

void FunctionLowering::lowerDeclaration(const VarDecl &Var) {
  if (Var.isInvalidDecl() || Var.hasExternalStorage() ||
      (Var.isStaticLocal() && isInitialisedAhead(Var)))
    return;
  // Whether this is the call that initialises it is not known.
  if (Var.isStaticLocal() && !Var.getType()->isPointerType())
    lower(Var.getInit());
  else if (Var.getInit())
    initialise(slotOf(Var), Var.getType(), Var.getInit());
  // Its initialiser has an error, or another build sets it.
  else if (Var.getType()->isRecordType()
               ? Context.getLangOpts().CPlusPlus
               : Var.getType()->isPointerType() &&
                     (lacksInitialiser(Var, P) ||
                      hasInactiveCode(*Owner, P, &Var)))
    assign(slotOf(Var), Var.getType(), None);
  else if (!isAggregate(Var.getType()))
    store(slotOf(Var), Var.getType(), add(Op::Undefined));
}

void FunctionLowering::lowerMemberInitialiser(const CXXCtorInitializer &Init) {
  const CXXRecordDecl &Class = *cast<CXXMethodDecl>(Owner)->getParent();
  if (!Init.isAnyMemberInitializer()) {
    const CXXRecordDecl *Base = classOf(Init.getTypeSourceInfo()->getType());
    const Register Part =
        Base ? offset(This, offsetOfBase(Class, *Base)) : None;
    lower(Init.getInit(), Part);
    return installTables();
  }
  Register Address = This;
  if (const IndirectFieldDecl *Nested = Init.getIndirectMember())
    for (const NamedDecl *Part : Nested->chain().drop_back())
      Address = member(Address, *cast<FieldDecl>(Part));
  const FieldDecl &Field = *Init.getAnyMember();
  Address = member(Address, Field);
  initialise(Address, Field.getType(), Init.getInit());
  publishInitial(Field, Address, Init.getInit());
}

Register FunctionLowering::matches(Register Value, const CaseStmt &Case) {
  return some(Case.caseStmtIsGNURange()
                  ? None
                  : binary(flow::Operator::Equal, Value, lower(Case.getLHS())));
}

void FunctionLowering::addEdges(const CFGBlock &Block,
                                ArrayRef<uint32_t> Positions) {
  SmallVector<const CFGBlock *, 2> Targets;
  for (const CFGBlock *Next : Block.succs())
    if (Next)
      Targets.push_back(Next);
  const auto *Switch = dyn_cast_or_null<SwitchStmt>(Block.getTerminatorStmt());
  const Register Switched =
      Switch ? some(branchValue(Switch->getCond())) : None;
  for (const CFGBlock *Next : Targets) {
    const auto *Case = dyn_cast_or_null<CaseStmt>(Next->getLabel());
    const Expr *Condition =
        Block.succ_size() == 2 && !Switch ? Block.getLastCondition() : nullptr;
    Register Holds = None;
    if (Next != Targets.back())
      Holds = Switch && Case ? matches(Switched, *Case)
              : Condition    ? truthOf(Condition)
                             : some(None);
    Body.Edges.push_back({Holds, Positions[Next->getBlockID()]});
  }
}

} // namespace gpulambda
