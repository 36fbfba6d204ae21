// The interpreter's calls: who is called, and what the callee's summary means
// here.
#include "analysis/flow/Interpreter.h"

namespace gpulambda::flow {

TermId Interpreter::call(const Fact &F) {
  CallSite Site{F,
                Span{F.B, F.C}.in(Source.In->Arguments),
                {},
                F.Kind == Op::Launch ? Side::Device : On,
                Here};
  for (const Argument &A : Site.Written)
    Site.Arguments.push_back(T.given(Registers[A.Value], Here));
  if (On == Side::Device && F.Kind != Op::Launch &&
      Facts[F.A].Kind != Op::Function)
    use(F, /*IsCode=*/true);
  if (F.Kind == Op::Dispatch)
    return dispatch(Site);

  const TermId Callee = T.given(Registers[F.A], Here);
  TermId Value = Undefined;
  for (const TermId Leaf : T.leavesOf(Callee)) {
    const Term Code = T[Leaf];
    if (Leaf == False)
      continue;
    const TermId IsThis = T.where(Callee, [&](TermId L) { return L == Leaf; });
    Site.Guard = T.both(Here, IsThis);
    Site.IsGuess = Leaf != Callee;
    CallsParameter |= Code.Kind == TermKind::Parameter;
    const bool IsKnown = Code.Kind == TermKind::Code && !Code.B && Code.N >= 0;
    Value = T.choose(IsThis,
                     IsKnown ? callFunction(Code.N, Site)
                             : callUnseen(Site, Site.There == Side::Host),
                     Value);
  }
  return isUncertain(F) ? T.fresh() : Value;
}

TermId Interpreter::dispatch(const CallSite &Site) {
  const TermId Table = T.given(Registers[Site.At.A], Here);
  const auto Leaves = T.leavesOf(Table);
  llvm::ArrayRef<Linker::Target> Targets = Whole.program().targetsOf(Site.At.M);
  const bool MayBeAny =
      llvm::any_of(
          Leaves,
          [&](TermId Leaf) { return T[Leaf].Ingredients == HasSymbol; }) &&
      !T.reached().exceeds(Bound::CallTargets, Targets.size());
  TermId Value = Undefined, Unmatched = True;
  for (const Linker::Target &Target : Targets) {
    Term Code{TermKind::Code, MemorySpace::Unknown, 0, 1, 0, Target.Table};
    const TermId Matches = T.map(Table, [&](TermId Leaf) {
      const bool IsTold = T.kindOf(Leaf) == TermKind::Code ||
                          (MayBeAny && T[Leaf].Ingredients == HasSymbol);
      return IsTold ? T.binary(Operator::Equal, Leaf, T.make(Code)) : False;
    });
    const TermId IsThis = T.both(Unmatched, Matches);
    if (IsThis == False || Target.Function == None)
      continue;
    Unmatched = T.both(Unmatched, T.negate(Matches));
    CallSite Chosen = Site;
    Chosen.Guard = T.both(Here, IsThis);
    Chosen.IsGuess = IsThis != True;
    TermId &Object = Chosen.Arguments[Site.At.N];
    Object = T.moved(Object, {Undefined, Target.Adjustment});
    Value = T.choose(IsThis, callFunction(Target.Function, Chosen), Value);
  }
  if (Unmatched == False)
    return Value;
  CallSite Other = Site;
  Other.Guard = T.both(Here, Unmatched);
  return T.bounded(
      T.choose(Unmatched, callUnseen(Other, On == Side::Host), Value));
}

TermId Interpreter::callUnseen(const CallSite &Site, bool MayWriteGlobals) {
  for (auto [Written, Value] : llvm::zip(Site.Written, Site.Arguments))
    if (Written.IsAddress)
      Contents.escape({Value, Written.Extent, Site.Guard}, Written.IsReadOnly);
  if (MayWriteGlobals)
    Contents.forgetGlobals(Site.Guard);
  return T.fresh();
}

void Interpreter::unpackArguments(FunctionId Kernel, CallSite &Site) {
  const TermId Array = Site.Arguments.front();
  Site.Arguments.clear();
  for (const Fact &F : Whole.program().definitions()[Kernel].facts()) {
    if (F.Kind != Op::Parameter)
      continue;
    const TermId Address = Contents.load(
        T.moved(Array, {Undefined, F.N * int64_t(sizeof(void *))}),
        sizeof(void *), Site.Guard, {});
    Site.Arguments.resize(std::max<size_t>(Site.Arguments.size(), F.N + 1));
    Site.Arguments[F.N] =
        F.M ? Contents.load(Address, F.M, Site.Guard, {}) : Address;
  }
}

const FunctionSummary *Interpreter::summaryFor(FunctionId Callee,
                                               const CallSite &Site) {
  const FunctionSummary *General = Whole.summaryOf(Callee, Site.There);
  if (!General || !General->CallsParameter)
    return General;
  Bindings Functions;
  for (auto [Position, Value] : llvm::enumerate(Site.Arguments)) {
    CallsParameter |= T.kindOf(Value) == TermKind::Parameter;
    if (T.kindOf(Value) == TermKind::Code)
      Functions.emplace_back(Position, T[Value]);
  }
  return Functions.empty() ? General
                           : Whole.summaryOf(Callee, Site.There, Functions);
}

TermId Interpreter::callFunction(FunctionId Callee, CallSite Site) {
  // Without a launch the host gets a stub, which runs nothing.
  if (Whole.program().definitions()[Callee].Body->IsKernel &&
      Site.At.Kind != Op::Launch)
    return Undefined;
  const CallSite AsWritten = Site;
  if (Site.At.Flags & PackedArguments)
    unpackArguments(Callee, Site);
  const FunctionSummary *Summary = summaryFor(Callee, Site);
  return Summary ? apply(*Summary, Site)
                 : callUnseen(AsWritten, Site.There == Side::Host);
}

TermId Interpreter::apply(const FunctionSummary &Callee, const CallSite &Site) {
  const auto Carry = [&](StepId Origin) {
    Step Call{locate(Site.At.Site)};
    Call.Next = Origin;
    return Call.At && Origin != None ? Whole.paths().add(Call) : Origin;
  };
  Instantiation AtCall(Callee, Site.Arguments, Site.Guard, T, Contents, Carry);
  if (!isUncertain(Site.At))
    for (const Need &Theirs : Callee.Needs)
      inherit(Theirs, Callee, AtCall, Site);
  if (Site.IsGuess &&
      T.reached().exceeds(Bound::GuessedEffects,
                          Callee.Writes.size() + Callee.Escapes.size()))
    return callUnseen(Site, Site.There == Side::Host);
  // A kernel that traps returns to the host all the same.
  const TermId Returns = Site.There == On && !isUncertain(Site.At)
                             ? T.forSome(AtCall.conditionOf(Callee.Returns),
                                         HasUnknown | HasMeasure)
                             : True;
  const TermId Value = AtCall.apply();
  Here = T.both(Here, T.choose(Site.Guard, Returns, True));
  return Value;
}

static TermId objectIn(const FunctionSummary &S, TermId Id) {
  while (S.Terms[Id].Kind == TermKind::Address ||
         S.Terms[Id].Kind == TermKind::Typed)
    Id = S.Terms[Id].A;
  return Id;
}

void Interpreter::inherit(const Need &Theirs, const FunctionSummary &Callee,
                          Instantiation &AtCall, const CallSite &Site) {
  Need Ours = Theirs;
  Ours.Reached = T.both(Site.Guard, AtCall.conditionOf(Theirs.Reached));
  if (Ours.Reached == False)
    return;
  Ours.Pointer = AtCall.valueOf(Theirs.Pointer);
  if (!Used.matters(Ours.Pointer, Ours.On))
    return;
  Ours.Certain = AtCall.conditionOf(Theirs.Certain);
  if (Site.IsGuess && Site.At.Kind == Op::Dispatch) {
    Ours.Reached = T.both(Here, AtCall.conditionOf(Theirs.Reached));
    Ours.Certain = T.both(Ours.Certain, T.given(Site.Guard, Here));
  }

  const TermId Object = objectIn(Callee, Theirs.Pointer);
  TermId Root = Object;
  while (Callee.Terms[Root].Kind == TermKind::Cell) {
    Root = objectIn(Callee, Callee.Terms[Root].A);
    // The mistake is the pointer to the object that holds this one.
    const bool HolderIsUsed = llvm::any_of(Callee.Needs, [&](const Need &N) {
      return N.On == Theirs.On && objectIn(Callee, N.Pointer) == Root;
    });
    if (HolderIsUsed &&
        llvm::all_of(T.leavesOf(AtCall.valueOf(Root)), [&](TermId Leaf) {
          return Used.isWrong(Leaf, Ours.On, /*IsCode=*/false) &&
                 Contents.isRegistered(Leaf, Site.Guard) == False;
        }))
      return;
  }

  Step Call{locate(Site.At.Site)};
  Call.Via = viaOf(Callee.Terms[Object]);
  Call.Crosses = Site.There != On;
  if (const Term &From = Callee.Terms[Root]; From.Kind == TermKind::Parameter) {
    const size_t Position = Site.At.Flags & PackedArguments ? 0 : From.N;
    if (Position < Site.Written.size()) {
      Call.Argument = locate(Site.Written[Position].Site);
      Call.IsPointer = Site.Written[Position].IsPointer;
    }
    Call.IsDirect = Root == Object && !(Site.At.Flags & PackedArguments);
  }
  Ours.HasCrossed |= Call.Crosses;
  if (Call.Crosses)
    Ours.Gate = Whole.paths().only(Call.Via ? Call.Via : Call.At);
  const auto Extend = [&](StepId &Way) {
    Call.Next = Way;
    Way = Whole.paths().add(Call);
  };
  if (Call.At) {
    Extend(Ours.Path);
    llvm::for_each(Ours.Others, Extend);
  }
  Used.add(std::move(Ours), Current, /*IsInCallee=*/true);
}

void Interpreter::initialiseGlobalsOf(const FunctionSummary &User,
                                      llvm::DenseSet<int64_t> &Done) {
  for (const Term &Variable : User.Terms) {
    if (Variable.Kind != TermKind::Global || !Done.insert(Variable.N).second)
      continue;
    const FunctionId Id = Whole.program().initialiserOf(Variable.N);
    if (Id == None)
      continue;
    const Side There = Whole.program().definitions()[Id].Body->RunsOnHost
                           ? Side::Host
                           : Side::Device;
    if (const FunctionSummary *Initialiser = Whole.summaryOf(Id, There)) {
      initialiseGlobalsOf(*Initialiser, Done);
      apply(*Initialiser, {Fact(), {}, {}, There, True});
    }
  }
}

void Interpreter::runProgram(const FunctionSummary &Main) {
  llvm::DenseSet<int64_t> Done;
  initialiseGlobalsOf(Main, Done);
  if (Done.empty() && Main.Needs.empty())
    return;
  runBody(/*IsProgram=*/true);
  Used.judge(/*IsOutermost=*/true);
  countBounds();
}

} // namespace gpulambda::flow
