#include "analysis/flow/Summary.h"

namespace gpulambda::flow {

SummaryWriter::SummaryWriter(Terms &T, TermId Returns)
    : T(T), Returns(Returns), Kept(T.size(), None) {
  for (const TermId Fixed : {Undefined, False, True})
    keep(Fixed);
}

TermId SummaryWriter::keep(TermId Id) {
  Kept.resize(T.size(), None);
  if (Kept[Id] != None)
    return Kept[Id];
  Term Copy = T[Id];
  uint32_t *const Operands[] = {&Copy.A, &Copy.B, &Copy.C};
  for (uint32_t *Operand : llvm::ArrayRef(Operands).take_front(Copy.arity()))
    *Operand = keep(*Operand);
  if ((Copy.Kind == TermKind::Object && !Copy.B) ||
      Copy.Kind == TermKind::Unknown)
    Pending.push_back(Id);
  Made.Terms.push_back(Copy);
  return Kept[Id] = Made.Terms.size() - 1;
}

TermId SummaryWriter::keepGuard(TermId Id) {
  const auto [Entry, IsNew] = Guards.try_emplace(Id);
  if (IsNew)
    Entry->second = keep(T.widened(T.given(Id, Returns)));
  return Entry->second;
}

void SummaryWriter::keepWrites(TermId Object, const Memory &Contents) {
  for (Write W : Contents.writesTo(Object)) {
    W.Guard = keepGuard(W.Guard);
    if (W.Guard == False)
      continue;
    W.Where.Base = keep(Object);
    W.Value = keepValue(W.Value);
    W.Index = Undefined;
    Made.Writes.push_back(W);
  }
}

void SummaryWriter::keepStates(States &Marks) {
  std::vector<StateChange> Changes = Marks.changes();
  llvm::erase_if(Changes, [&](const StateChange &C) {
    const TermId Root = T.rootOf(C.Pointer);
    return T.kindOf(Root) != TermKind::Parameter &&
           T.kindOf(Root) != TermKind::Global &&
           (Root >= Kept.size() || Kept[Root] == None);
  });
  if (T.reached().exceeds(Bound::SummaryStates, Changes.size())) {
    for (size_t Of = 0; Of < AspectCount; ++Of)
      Made.Sweeps.push_back({static_cast<Aspect>(Of)});
    // Most changes lie within a structure, and few of those matter.
    const auto DistanceOf = [&](const StateChange &C) {
      return std::pair(T[C.Pointer].Depth,
                       T.kindOf(C.Pointer) == TermKind::Address);
    };
    llvm::stable_sort(Changes, [&](const StateChange &A, const StateChange &B) {
      return DistanceOf(A) < DistanceOf(B);
    });
    Changes.resize(limitOf(Bound::SummaryStates) / 4);
  } else {
    for (const Sweep &S : Marks.sweeps())
      Made.Sweeps.push_back({S.Of, keepGuard(S.Guard), keepValue(S.Stream)});
  }
  for (const StateChange &C : Changes)
    if (const TermId Guard = keepGuard(C.Guard); Guard != False)
      Made.Changes.push_back(
          {keep(C.Pointer), C.Of, keepValue(C.Value), Guard});
}

FunctionSummary SummaryWriter::write(TermId Result, const Memory &Contents,
                                     States &Marks, std::vector<Need> Needs,
                                     std::vector<Hazard> Open) && {
  Made.Result = keepValue(Result);
  Made.ForgetsGlobals = keepGuard(Contents.forgotGlobals());
  llvm::MapVector<std::pair<TermId, uint32_t>, TermId> Escaped;
  for (const Escape &E : Contents.escapes()) {
    TermId &Guard = Escaped.insert({{E.Address, E.Size}, False}).first->second;
    Guard = T.either(Guard, E.Guard);
  }
  for (const auto &[What, Guard] : Escaped)
    Made.Escapes.push_back({keep(What.first), What.second, keepGuard(Guard)});
  for (const TermId Object : Contents.objects())
    if (const TermKind Root = T.kindOf(T.rootOf(Object));
        Root == TermKind::Parameter || Root == TermKind::Global)
      keepWrites(Object, Contents);
  while (!Pending.empty()) {
    const TermId Object = Pending.back();
    Pending.pop_back();
    keepWrites(Object, Contents);
  }
  keepStates(Marks);
  for (Hazard &H : Open) {
    for (TermId &Operand : H.Operands)
      Operand = keep(Operand);
    H.Reached = keep(H.Reached);
    H.Expected = keep(H.Expected);
  }
  Made.Hazards = std::move(Open);
  Made.Returns = keep(T.forSome(Returns, HasUnknown | HasInput | HasMeasure));
  for (Need &N : Needs) {
    N.Pointer = keep(N.Pointer);
    N.Reached = keep(N.Reached);
    N.Certain = keep(N.Certain);
    N.Instead = keep(N.Instead);
  }
  Made.Needs = std::move(Needs);
  if (T.reached().exceeds(Bound::SummaryEffects,
                          Made.Writes.size() + Made.Escapes.size())) {
    // Each object that a chain of cells starts at is forgotten instead.
    Made.Writes.clear();
    Made.Escapes.clear();
    for (const TermId Object : Contents.objects())
      if (T.kindOf(Object) == TermKind::Parameter ||
          T.kindOf(Object) == TermKind::Global) {
        Made.Escapes.push_back({keep(Object)});
        Made.Writes.push_back(
            {{keep(Object)}, 0, True, keep(T.fresh()), /*IsRange=*/true});
      }
  }
  return std::move(Made);
}

Instantiation::Instantiation(const FunctionSummary &Callee,
                             llvm::ArrayRef<TermId> Arguments,
                             llvm::ArrayRef<TermId> Settings, TermId Path,
                             Terms &T, Memory &Contents, States &Marks,
                             llvm::function_ref<StepId(StepId)> Carry)
    : Callee(Callee), Arguments(Arguments), Settings(Settings), Path(Path),
      T(T), Contents(Contents), Marks(Marks), Carry(Carry),
      Known(Callee.Terms.size(), None) {}

TermId Instantiation::guardOf(TermId Id) {
  const auto [Entry, IsNew] = Guards.try_emplace(Id);
  if (IsNew)
    Entry->second = T.both(Path, T.widened(conditionOf(Id)));
  return Entry->second;
}

TermId Instantiation::valueOf(TermId Id) {
  if (Known[Id] == None)
    Known[Id] = translate(Callee.Terms[Id]);
  return Known[Id];
}

bool Instantiation::isAliased(TermId Pointer, Aspect Of, TermId Own) {
  // Two names for one object can only hide a free, and a write by either is
  // one.
  if (Of == Aspect::Life || Of == Aspect::Written)
    return false;
  auto &Names = Changed[size_t(Of)];
  if (!Names) {
    Names.emplace();
    for (const StateChange &C : Callee.Changes)
      // A later sweep may have taken an upload's own change out of the list.
      if (C.Of == Of || (Of == Aspect::DeviceData && C.Of == Aspect::Source))
        for (const TermId Leaf : T.leavesOf(valueOf(C.Pointer)))
          if (TermId &Name =
                  Names->try_emplace(Marks.keyOf(Leaf, Of), C.Pointer)
                      .first->second;
              Name != C.Pointer)
            Name = None;
  }
  return llvm::any_of(T.leavesOf(Pointer), [&](TermId Leaf) {
    const auto Found = Names->find(Marks.keyOf(Leaf, Of));
    return Leaf != Undefined && Leaf != False && Found != Names->end() &&
           Found->second != Own;
  });
}

std::vector<StateChange> Instantiation::changes() {
  std::vector<StateChange> Ours;
  for (const StateChange &C : Callee.Changes) {
    const TermId Guard = guardOf(C.Guard);
    const TermId Pointer = Guard == False ? Undefined : valueOf(C.Pointer);
    if (Pointer != Undefined)
      Ours.push_back(
          {Pointer, C.Of,
           isAliased(Pointer, C.Of, C.Pointer) ? Undefined : valueOf(C.Value),
           Guard});
  }
  return Ours;
}

std::vector<Sweep> Instantiation::sweeps() {
  std::vector<Sweep> Ours;
  Ours.reserve(Callee.Sweeps.size());
  for (const Sweep &S : Callee.Sweeps)
    Ours.push_back({S.Of, guardOf(S.Guard), valueOf(S.Stream)});
  return Ours;
}

TermId Instantiation::translate(const Term &Theirs) {
  T.spend(1);
  Term Ours = Theirs;
  switch (Theirs.Kind) {
  case TermKind::Undefined:
  case TermKind::Constant:
  case TermKind::Global:
  case TermKind::Code:
  case TermKind::Shared:
    return T.make(Theirs);
  case TermKind::Bytes:
    return T.bytes(valueOf(Theirs.A), Theirs.N);
  case TermKind::State: {
    const auto Of = static_cast<Aspect>(Theirs.N);
    const TermId Pointer = valueOf(Theirs.A);
    return isAliased(Pointer, Of, Theirs.A) ? Undefined
                                            : Marks.get(Pointer, Of, Path);
  }
  case TermKind::Mark:
    Ours.A = valueOf(Theirs.A);
    [[fallthrough]];
  case TermKind::Object:
    Ours.Origin = Carry(Theirs.Origin);
    [[fallthrough]];
  case TermKind::Unknown:
  case TermKind::Input:
    return T.fresh(Ours);
  case TermKind::Setting:
    return size_t(Theirs.N) < Settings.size() ? Settings[Theirs.N] : T.fresh();
  case TermKind::Parameter:
    return size_t(Theirs.N) < Arguments.size() ? Arguments[Theirs.N]
                                               : T.fresh();
  case TermKind::Cell:
    return Contents.load(valueOf(Theirs.A), Theirs.B, Path,
                         {static_cast<Key>(Theirs.N), Theirs.Origin});
  case TermKind::Typed:
    return T.typed(valueOf(Theirs.A), Theirs.Space, Theirs.Origin);
  case TermKind::Address:
    return T.moved(valueOf(Theirs.A),
                   {Undefined, Theirs.N, Theirs.B, Theirs.C});
  case TermKind::Binary: {
    const TermId Left = valueOf(Theirs.A);
    return T.binary(static_cast<Operator>(Theirs.N), Left, valueOf(Theirs.B));
  }
  case TermKind::Choice: {
    const TermId Condition = T.given(valueOf(Theirs.A), Path);
    const TermId Then = Condition == False ? Undefined : valueOf(Theirs.B);
    const TermId Else = Condition == True ? Undefined : valueOf(Theirs.C);
    return T.bounded(T.choose(Condition, Then, Else));
  }
  }
  llvm_unreachable("no such term");
}

TermId Instantiation::apply() {
  // All is read before anything is written.
  std::vector<std::pair<TermId, Write>> Writes;
  for (Write W : Callee.Writes) {
    W.Guard = guardOf(W.Guard);
    if (W.Guard == False)
      continue;
    const TermId Object = valueOf(W.Where.Base);
    W.Value = T.bounded(valueOf(W.Value));
    if (!W.IsRange) {
      Writes.emplace_back(Object, W);
      continue;
    }
    const TermId Target = T.moved(Object, W.Where);
    for (Write Part : Contents.read(W.Value, W.Size, W.Guard)) {
      Part.IsWeak |= W.IsWeak;
      Part.IsNumbers |= W.IsNumbers;
      Writes.emplace_back(Target, Part);
    }
  }
  llvm::SmallVector<Escape> Escapes;
  for (const Escape &E : Callee.Escapes)
    if (const TermId Guard = guardOf(E.Guard); Guard != False)
      Escapes.push_back({valueOf(E.Address), E.Size, Guard});
  const TermId Forgets = guardOf(Callee.ForgetsGlobals);
  const TermId Result = T.bounded(valueOf(Callee.Result));

  if (Forgets != False)
    Contents.forgetGlobals(Forgets);
  for (const Escape &E : Escapes)
    Contents.escape(E, /*IsReadOnly=*/true);
  for (const auto &[Target, W] : Writes)
    Contents.write(Target, W);
  return Result;
}

} // namespace gpulambda::flow
