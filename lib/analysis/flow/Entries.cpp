#include "analysis/flow/Entries.h"

namespace gpulambda::flow {

std::vector<FunctionId> entriesBeside(const PointerGraph &FromMain,
                                      WantsUnit IsWanted) {
  const Linker &Program = FromMain.program();
  const auto Allocates = [](Linker::Link L) { return L.Kind == Op::Allocate; };
  llvm::SetVector<FunctionId> Entries;
  for (auto [Id, D] : llvm::enumerate(Program.definitions()))
    if (llvm::any_of(Program.linksOf(D), Allocates))
      Entries.insert(Id);
  Program.addCallers(Entries);
  Entries.remove_if([&](FunctionId Id) {
    const Linker::Definition &D = Program.definitions()[Id];
    return FromMain.reaches(Id) || !D.Body->RunsOnHost ||
           D.In->Notes.IsDevicePass || (IsWanted && !IsWanted(*D.In));
  });
  llvm::DenseSet<FunctionId> Inner;
  for (const FunctionId Id : Entries) {
    const Linker::Definition &D = Program.definitions()[Id];
    for (const Fact &F : D.facts())
      if (const FunctionId Callee =
              F.Kind == Op::Call && D.facts()[F.A].Kind == Op::Function
                  ? Program.resolve(D.UnitIndex, D.facts()[F.A].N)
                  : None;
          Callee != None)
        Inner.insert(Callee);
  }
  Entries.set_subtract(Inner);
  return {Entries.begin(), Entries.end()};
}

} // namespace gpulambda::flow
