// Which buffers ever get data. A write that always follows a read of memory
// without data gives none, so this is a least fixed point.
#pragma once

#include "analysis/flow/Deeds.h"
#include "llvm/ADT/BitVector.h"

namespace gpulambda::flow {

class Fills {
public:
  Fills(const PointerGraph &Graph, llvm::ArrayRef<Deed> Deeds);

  bool hasData(ObjectId Id) const { return HasData[Id]; }
  /// Whether anything writes it, with data or without.
  bool isWritten(ObjectId Id) const { return IsWritten[Id]; }
  /// Whether each read that dominates \p D has data.
  bool isFirstToLack(const Deed &D);

  /// Goes on as if these had data. True if one of them then gets some anyway:
  /// it is only ever computed from itself.
  bool suppose(llvm::ArrayRef<ObjectId> Given);

private:
  bool lacksData(const Deed &Read) const;

  const PointerGraph *Graph;
  llvm::ArrayRef<Deed> Deeds;
  llvm::BitVector HasData, IsWritten;
  /// The reads that have data, as have all that dominate them.
  llvm::BitVector IsSettled;
  /// The writes that have given no data so far.
  std::vector<const Deed *> Waiting;
};

} // namespace gpulambda::flow
