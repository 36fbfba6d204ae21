// The contents of memory along all the paths of one function: for each object,
// the writes to it in their order, each with the condition of its path.
#pragma once

#include "analysis/flow/Terms.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda::flow {

struct Write {
  /// Its base is the object.
  Place Where;
  /// 0 reaches to the end of the object.
  uint32_t Size = 0;
  TermId Guard = True;
  TermId Value = Undefined;
  /// The value is an address, and what is written is what lay there when the
  /// function began. A constant stands for that number everywhere.
  bool IsRange = false;
  /// It may not have happened, as that of another element of an array.
  bool IsWeak = false;
  /// It holds no pointer.
  bool IsNumbers = false;
  /// Stands for whether it is the write that a load meets; made on first use.
  TermId Hits = Undefined;
  /// Which element it is of, where that is known within the function.
  TermId Index = Undefined;
};

/// Unseen code may have written whatever can be reached from an address.
struct Escape {
  TermId Address = Undefined;
  uint32_t Size = 0;
  TermId Guard = True;
};

class Memory {
public:
  Memory(Terms &T, Side On) : T(T), On(On) {}

  /// What else is known of a load.
  struct Label {
    Key Member = 0;
    StepId Origin = None;
    /// As that of a Write.
    TermId Index = Undefined;
  };

  /// What lies at \p Address on the paths on which \p Path holds.
  TermId load(TermId Address, uint32_t Size, TermId Path, Label As);
  void store(TermId Address, uint32_t Size, TermId Value, TermId Path,
             bool IsNumbers, TermId Index = Undefined);

  /// The same for a pointer that was just stored. Of an array's elements, that
  /// is the one which is meant.
  TermId reload(TermId Address, TermId Path, Label As);

  /// The writes, to no object yet, that copy from \p Source.
  llvm::SmallVector<Write, 4> read(TermId Source, uint32_t Size, TermId Path);
  /// Does \p W, whose place is taken to start at \p Address.
  void write(TermId Address, Write W);

  /// Forgets what \p E reaches; unless \p IsReadOnly, its own object too.
  void escape(const Escape &E, bool IsReadOnly);
  /// Forgets the variables that other units can name.
  void forgetGlobals(TermId Path);

  /// What is not written to \p Object has no value, as in a local variable.
  void makeRaw(TermId Object) { RawObjects.insert(Object); }
  /// \p Object was just allocated, so no other code has its address.
  void makePrivate(TermId Object) { Holders[Object] = Undefined; }
  /// Whether its address is still in one local variable, and nowhere else.
  bool isPrivate(TermId Object) const;
  /// Other code gets \p Pointer.
  void share(TermId Pointer);
  void shareAll() { Holders.clear(); }

  void setRegistered(TermId Pointer, bool Is, TermId Path);
  TermId isRegistered(TermId Leaf, TermId Path);

  /// Whether \p Object was loaded from an element, not known which, of an
  /// array. It then stands for what all the elements point to.
  bool isOneOfMany(TermId Object) const {
    return T[Object].IsAnyElement || Many.contains(Object);
  }

  /// It grows with each write to what \p Pointer may lead to.
  uint32_t versionOf(TermId Pointer) const;

  llvm::ArrayRef<Write> writesTo(TermId Object) const;
  auto objects() const { return llvm::make_first_range(Logs); }
  /// Those of memory that a caller may have.
  llvm::ArrayRef<Escape> escapes() const { return Escapes; }
  /// The condition under which the variables were forgotten.
  TermId forgotGlobals() const { return ForgotGlobals; }

private:
  struct Log : llvm::SmallVector<Write, 1> {
    uint32_t Version = 0;
  };

  Log &logOf(TermId Object);
  TermId loadAt(const Place &From, uint32_t Size, TermId Path, Label As);
  TermId initially(TermId Address, uint32_t Size, Label As);
  bool mayHaveFirstValues(TermId Object) const;
  void append(Write W);
  void noteHolder(const Write &W);
  void forget(const Place &Where, uint32_t Size, TermId Path);
  Place resolve(TermId Leaf) const;

  Terms &T;
  const Side On;
  llvm::MapVector<TermId, Log> Logs;
  /// The objects with a log to which an object's cells first pointed.
  llvm::DenseMap<TermId, llvm::SmallVector<TermId, 2>> Pointees;
  std::vector<Escape> Escapes;
  llvm::DenseSet<TermId> Many, RawObjects;
  /// For each object that may be private, the local that has its address.
  llvm::DenseMap<TermId, TermId> Holders;
  /// The locals whose address was given to a call since they were set, and
  /// those whose address is stored.
  llvm::DenseSet<TermId> Lent, Aliased;
  /// The variables that were touched since all were last forgotten.
  std::vector<TermId> KnownGlobals;
  llvm::DenseMap<TermId, bool> IsKnownGlobal;
  TermId ForgotGlobals = False;
};

} // namespace gpulambda::flow
