#include "analysis/flow/Linker.h"
#include "analysis/flow/Paths.h"
#include "analysis/flow/Programs.h"
#include "llvm/ADT/SetOperations.h"

namespace gpulambda::flow {

/// As when one file is built into two libraries.
static bool isSameText(const Linker::Definition &A,
                       const Linker::Definition &B) {
  return Location{A.In, A.Body->At}.position() ==
             Location{B.In, B.Body->At}.position() &&
         std::equal(A.facts().begin(), A.facts().end(), B.facts().begin(),
                    B.facts().end(), [](const Fact &X, const Fact &Y) {
                      return std::tie(X.Kind, X.Space, X.N) ==
                             std::tie(Y.Kind, Y.Space, Y.N);
                    });
}

Linker::Linker(llvm::ArrayRef<const Unit *> Units,
               MayBeDefinedElsewhere IsInDoubt)
    : Units(Units), Resolved(Units.size()), Programs(programFoldersOf(Units)) {
  findUnsharedVariables();
  for (auto [Index, U] : llvm::enumerate(Units)) {
    HasMain.push_back(hasMain(*U));
    addDefinitions(Index);
  }
  for (auto [Index, U] : llvm::enumerate(Units)) {
    if (U->Notes.IsDevicePass)
      joinDevicePass(Index);
    for (auto [Name, Id] : llvm::zip(U->Symbols, Resolved[Index])) {
      const FunctionId Found = Id == None ? exportedTo(Index, Name.Usr) : None;
      // Two units that each have a main are two programs.
      if (Found != None &&
          !(HasMain[Index] && HasMain[Definitions[Found].UnitIndex]) &&
          !IsInDoubt(U->string(Name.Name)))
        Id = Found;
      if (Name.IsVariable && Name.Usr && IsInDoubt(U->string(Name.Name)))
        Doubted.insert(Name.Usr);
    }
    addClasses(Index);
  }
  IsWhole =
      llvm::is_contained(HasMain, true) &&
      (llvm::count_if(
           Units, [](const Unit *U) { return !U->Notes.IsDevicePass; }) > 1 ||
       isSelfContained(0));
  const bool HasBlocking = llvm::any_of(
      Units, [](const Unit *U) { return U->Notes.HasBlockingStream; });
  HasStreams = HasBlocking || llvm::any_of(Units, [](const Unit *U) {
                 return U->Notes.HasNonBlockingStream;
               });
  IsolatesDefaultStream = HasStreams && !(HasBlocking && UsesLegacyStream);
  for (const Unit *U : Units)
    for (const SharedMember &Shared : U->SharedMembers)
      if (!IsWhole || Open.contains(Shared.Class) ||
          IsInDoubt(U->string(Shared.Name)) ||
          (Shared.ClassName && IsInDoubt(U->string(Shared.ClassName))))
        Open.insert(Shared.Member);
  llvm::set_subtract(Streams, SetOtherwise);
  llvm::set_subtract(Streams, Open);
}

/// Without separate compilation each file has its own device code, and with it
/// a second definition would not link. A source file that is listed twice, or
/// that another includes, counts once.
void Linker::findUnsharedVariables() {
  llvm::DenseMap<Key, Location::Position> Places;
  llvm::DenseSet<Key> InSource, InSameSource;
  for (const Unit *U : Units)
    for (const Function &F : U->Functions) {
      const Symbol &Name = U->Symbols[F.Symbol];
      const Location At{U, F.At};
      if (!Name.IsUnsharedIfRepeated || !Name.Usr || U->Notes.IsDevicePass)
        continue;
      const auto [First, IsNew] = Places.try_emplace(Name.Usr, At.position());
      if (At.isInMainFile())
        InSource.insert(Name.Usr);
      if (IsNew)
        continue;
      Unshared.insert(Name.Usr);
      if (First->second == At.position() && InSource.contains(Name.Usr))
        InSameSource.insert(Name.Usr);
    }
  llvm::set_subtract(Unshared, InSameSource);
}

/// Of several definitions, a program has its own, unless a library has one too.
FunctionId Linker::exportedTo(uint32_t UnitIndex, Key Name) const {
  const auto Only = Exported.find(Name);
  if (Only == Exported.end())
    return None;
  const auto Own = InProgram.find({Name, Programs[UnitIndex]});
  return Only->second != None || Own == InProgram.end() ||
                 InProgram.contains({Name, ""})
             ? Only->second
             : Own->second;
}

/// Whether it defines all that it names, so that no other file need exist.
bool Linker::isSelfContained(uint32_t UnitIndex) const {
  const Unit &U = *Units[UnitIndex];
  return !U.Notes.IsIncomplete &&
         llvm::all_of(llvm::enumerate(U.Symbols), [&](const auto &Named) {
           return Named.value().IsVariable
                      ? !Named.value().Usr ||
                            initialiserOf(
                                identityOf(UnitIndex, Named.index())) != None
                      : Named.value().IsOfLibrary ||
                            resolve(UnitIndex, Named.index()) != None;
         });
}

void Linker::addDefinitions(uint32_t UnitIndex) {
  const Unit &U = *Units[UnitIndex];
  Resolved[UnitIndex].assign(U.Symbols.size(), None);
  // No other unit's definition may stand in for it.
  for (const Symbol &Name : U.Symbols)
    if (Name.HasLostDefinition && Name.Usr && !U.Notes.IsDevicePass)
      Exported[Name.Usr] = InProgram[{Name.Usr, Programs[UnitIndex]}] = None;
  for (const Function &F : U.Functions) {
    const FunctionId Id = Definitions.size();
    Definitions.push_back({&U, UnitIndex, &F, addLinks(F, U)});
    Resolved[UnitIndex][F.Symbol] = Id;
    if (U.Symbols[F.Symbol].InHostPass != None)
      continue;
    const auto Offer = [&](auto &Table, auto Name) {
      FunctionId &Known = Table.try_emplace(Name, Id).first->second;
      if (Known != None && !isSameText(Definitions[Known], Definitions[Id]))
        Known = None;
    };
    if (Definitions[Id].isInitialiser()) {
      Offer(Initialisers, identityOf(UnitIndex, F.Symbol));
    } else if (F.IsExported && !U.Notes.IsDevicePass) {
      Offer(Exported, U.Symbols[F.Symbol].Usr);
      Offer(InProgram, std::pair(U.Symbols[F.Symbol].Usr, Programs[UnitIndex]));
    }
  }
}

Span Linker::addLinks(const Function &Body, const Unit &In) {
  const uint32_t First = Links.size();
  for (const Fact &F : Body.Facts.in(In.Facts)) {
    UsesLegacyStream |= !In.Notes.HasPerThreadStream &&
                        (F.Kind == Op::Transfer || F.Kind == Op::Launch);
    if (F.Kind == Op::Publish && !SetOtherwise.contains(F.M))
      noteValue(F, Body.Facts.in(In.Facts));
    if (F.Kind == Op::Allocate && F.N == int64_t(Allocator::Cuda))
      Links.push_back({F.Kind, 0});
    if (F.Kind == Op::Function || F.Kind == Op::Table)
      Links.push_back({F.Kind, static_cast<uint64_t>(F.N)});
    else if (F.Kind == Op::Dispatch || F.Kind == Op::Publish ||
             (F.Kind == Op::Load && F.M))
      Links.push_back({F.Kind, F.M});
    else if (F.Kind == Op::Unseen)
      RunsGraphs |= F.N == int64_t(UnseenReach::Reallocates);
    else if (F.Space == MemorySpace::Managed)
      Shares = true;
    else
      Registers |= F.Kind == Op::Register;
  }
  return {First, static_cast<uint32_t>(Links.size() - First)};
}

void Linker::noteValue(const Fact &Publish, llvm::ArrayRef<Fact> Facts) {
  const auto Earlier = llvm::reverse(Facts.take_front(&Publish - Facts.data()));
  const auto Write = llvm::find_if(Earlier, [&](const Fact &F) {
    return (F.Kind == Op::Store || F.Kind == Op::Copy) && F.A == Publish.A;
  });
  const Fact Value =
      Write == Earlier.end() || Write->B == None ? Fact() : Facts[Write->B];
  // The runtime's handles are allocations in no space.
  if (Value.Kind == Op::Allocate && Value.Space == MemorySpace::Unknown &&
      Value.A == None)
    Streams.insert(Publish.M);
  else if (Value.Kind != Op::Constant || Value.N)
    SetOtherwise.insert(Publish.M);
}

/// A function keeps the id that it has in the host pass.
void Linker::joinDevicePass(uint32_t UnitIndex) {
  HasMain[UnitIndex] = HasMain[UnitIndex - 1];
  for (auto [Name, Id] :
       llvm::zip(Units[UnitIndex]->Symbols, Resolved[UnitIndex])) {
    const FunctionId Host = Name.InHostPass == None
                                ? None
                                : resolve(UnitIndex - 1, Name.InHostPass);
    if (Host == None)
      continue;
    if (Id != None && Definitions[Id].Body->Differs)
      OnDevice.try_emplace(Host, Id);
    Id = Host;
  }
}

void Linker::addClasses(uint32_t UnitIndex) {
  const Unit &U = *Units[UnitIndex];
  for (const Override &O : U.Overrides)
    Targets[O.Method].push_back(
        {tableOf(UnitIndex, O.Table),
         O.Target == None ? None : resolve(UnitIndex, O.Target), O.Adjustment});
  for (const Writer &W : U.Writers)
    if (W.Function == None ||
        (U.Symbols[W.Function].IsVariable
             ? initialiserOf(identityOf(UnitIndex, W.Function))
             : resolve(UnitIndex, W.Function)) == None)
      Open.insert(W.Member);
  Placed.insert(U.PlacedClasses.begin(), U.PlacedClasses.end());
}

int64_t Linker::identityOf(uint32_t UnitIndex, SymbolId Name) const {
  if (const SymbolId Same = Units[UnitIndex]->Symbols[Name].InHostPass;
      Same != None)
    return identityOf(UnitIndex - 1, Same);
  return isShared(UnitIndex, Name)
             ? static_cast<int64_t>(Units[UnitIndex]->Symbols[Name].Usr)
             : tableOf(UnitIndex, Name);
}

bool Linker::isShared(uint32_t UnitIndex, SymbolId Name) const {
  const Symbol &Named = Units[UnitIndex]->Symbols[Name];
  return Named.Usr &&
         !(Named.IsUnsharedIfRepeated && Unshared.contains(Named.Usr));
}

void Linker::addCallers(llvm::SetVector<FunctionId> &Functions) const {
  std::vector<llvm::SmallVector<FunctionId, 2>> Callers(Definitions.size());
  for (auto [Id, D] : llvm::enumerate(Definitions))
    for (const Link &L : linksOf(D))
      if (L.Kind == Op::Function && resolve(D.UnitIndex, L.To) != None)
        Callers[resolve(D.UnitIndex, L.To)].push_back(Id);
  for (const auto &[Host, Device] : OnDevice)
    Callers[Device].push_back(Host);
  for (size_t I = 0; I < Functions.size(); ++I)
    Functions.insert(Callers[Functions[I]].begin(),
                     Callers[Functions[I]].end());
}

llvm::SetVector<FunctionId>
Linker::calledFrom(llvm::ArrayRef<FunctionId> Roots,
                   llvm::function_ref<bool(int64_t Table)> IsMade) const {
  llvm::SetVector<FunctionId> Reached(Roots.begin(), Roots.end());
  for (size_t I = 0; I < Reached.size(); ++I)
    for (const Side On : {Side::Host, Side::Device}) {
      if (Reached[I] == None)
        continue;
      const Definition &D = definitionOf(Reached[I], On);
      for (const Link &L : linksOf(D))
        if (L.Kind == Op::Function)
          Reached.insert(resolve(D.UnitIndex, L.To));
        else if (L.Kind == Op::Dispatch)
          for (const Target &Overrider : targetsOf(L.To))
            if (!IsMade || IsMade(Overrider.Table))
              Reached.insert(Overrider.Function);
    }
  return Reached;
}

llvm::SmallVector<FunctionId> Linker::mains() const {
  llvm::SmallVector<FunctionId> Mains;
  for (auto [Id, D] : llvm::enumerate(Definitions))
    if (D.Body->IsMain && !D.In->Notes.IsDevicePass)
      Mains.push_back(Id);
  return Mains;
}

llvm::SetVector<FunctionId> Linker::calledFromMain() const {
  const llvm::SmallVector<FunctionId> Mains = mains();
  // Rapid type analysis: an object of another class may call more, and so on.
  for (llvm::DenseSet<int64_t> Made;;) {
    llvm::SetVector<FunctionId> Called =
        calledFrom(Mains, [&](int64_t Table) { return Made.contains(Table); });
    const size_t Before = Made.size();
    for (auto [Id, D] : llvm::enumerate(Definitions))
      if (Called.contains(Id))
        for (const Link &L : linksOf(D))
          if (L.Kind == Op::Table)
            Made.insert(tableOf(D.UnitIndex, L.To));
    if (Made.size() == Before)
      return Called;
  }
}

llvm::SetVector<FunctionId> Linker::findOutgoing() const {
  const auto FileOf = [](const Definition &D) {
    return D.UnitIndex - D.In->Notes.IsDevicePass;
  };
  llvm::SetVector<FunctionId> Outgoing;
  for (auto [Id, D] : llvm::enumerate(Definitions)) {
    if (D.Body->IsMain)
      Outgoing.insert(Id);
    for (const Link &L : linksOf(D))
      if (const FunctionId Named =
              L.Kind == Op::Function ? resolve(D.UnitIndex, L.To) : None;
          L.Kind == Op::Dispatch ||
          (Named != None && FileOf(Definitions[Named]) != FileOf(D)))
        Outgoing.insert(Id);
  }
  addCallers(Outgoing);
  return Outgoing;
}

FunctionId Linker::initialiserOf(int64_t Variable) const {
  const auto Found = Initialisers.find(Variable);
  return Found == Initialisers.end() ? None : Found->second;
}

llvm::ArrayRef<Linker::Target> Linker::targetsOf(Key Method) const {
  const auto Found = Targets.find(Method);
  return Found == Targets.end() ? llvm::ArrayRef<Target>() : Found->second;
}

} // namespace gpulambda::flow
