#include "analysis/flow/Fills.h"

namespace gpulambda::flow {

Fills::Fills(const PointerGraph &Graph, llvm::ArrayRef<Deed> Deeds)
    : Graph(&Graph), Deeds(Deeds), HasData(Graph.solution().objectCount()),
      IsWritten(HasData.size()), IsSettled(Deeds.size()) {
  for (ObjectId Id = PointsTo::Outside + 1; Id < HasData.size(); ++Id) {
    const Fact &Made = Graph.factAt(Graph.makerOf(Id));
    HasData[Id] = Made.Kind != Op::Allocate ||
                  Made.Space != MemorySpace::Device ||
                  Graph.locate(Graph.makerOf(Id)).role() != Role::Allocation ||
                  Graph.solution().hasEscaped(Id);
  }
  for (const Deed &D : Deeds) {
    if (!D.Fills)
      continue;
    bool Matters = false;
    for (const ObjectId Id : objectsOf(D, Graph)) {
      IsWritten.set(Id);
      Matters |= !HasData[Id];
    }
    if (Matters)
      Waiting.push_back(&D);
  }
  suppose({});
}

bool Fills::lacksData(const Deed &Read) const {
  const auto Objects = objectsOf(Read, *Graph);
  return !Objects.empty() && !Graph->mayLeadOutside(Read.By.In, Read.Pointer) &&
         llvm::none_of(Objects, [&](ObjectId Id) { return HasData[Id]; });
}

bool Fills::isFirstToLack(const Deed &D) {
  const auto IsOpen = [&](DeedId Read) {
    return Read != None && !IsSettled[Read];
  };
  for (DeedId Read = D.After; IsOpen(Read); Read = Deeds[Read].After)
    if (lacksData(Deeds[Read]))
      return false;
  for (DeedId Read = D.After; IsOpen(Read); Read = Deeds[Read].After)
    IsSettled.set(Read);
  return true;
}

bool Fills::suppose(llvm::ArrayRef<ObjectId> Given) {
  for (const ObjectId Id : Given)
    HasData.set(Id);
  bool IsCyclic = false;
  for (size_t Before = 0;
       std::exchange(Before, Waiting.size()) != Waiting.size();)
    llvm::erase_if(Waiting, [&](const Deed *Write) {
      if (!isFirstToLack(*Write))
        return false;
      for (const ObjectId Id : objectsOf(*Write, *Graph)) {
        HasData.set(Id);
        IsCyclic |= llvm::is_contained(Given, Id);
      }
      return true;
    });
  return IsCyclic;
}

} // namespace gpulambda::flow
