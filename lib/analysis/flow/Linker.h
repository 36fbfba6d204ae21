// Decides what each name of each unit means. Where that is in doubt, it means
// nothing, and a call of it is a call of unseen code.
#pragma once

#include "analysis/flow/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVector.h"

namespace gpulambda::flow {

/// A function of any unit.
using FunctionId = uint32_t;

/// Whether a file of the program whose facts are missing may define this name.
using MayBeDefinedElsewhere = llvm::function_ref<bool(llvm::StringRef)>;

/// Whether the findings of a unit are asked for. Null stands for all.
using WantsUnit = llvm::function_ref<bool(const Unit &)>;

class Linker {
public:
  Linker(llvm::ArrayRef<const Unit *> Units, MayBeDefinedElsewhere IsInDoubt);

  struct Definition {
    const Unit *In;
    uint32_t UnitIndex;
    const Function *Body;
    /// Those of its facts that concern other functions; see Linker::linksOf.
    Span Links;

    llvm::ArrayRef<Fact> facts() const { return Body->Facts.in(In->Facts); }
    llvm::StringRef name() const { return In->nameOf(Body->Symbol); }
    Side home() const { return Body->RunsOnHost ? Side::Host : Side::Device; }
    bool isInitialiser() const { return In->Symbols[Body->Symbol].IsVariable; }
  };

  /// What a virtual call runs for one table.
  struct Target {
    int64_t Table;
    FunctionId Function;
    int64_t Adjustment;
  };

  struct Link {
    Op Kind;
    /// The symbol of a function, a table, or else a key.
    uint64_t To;
  };

  llvm::ArrayRef<const Unit *> units() const { return Units; }
  llvm::ArrayRef<Definition> definitions() const { return Definitions; }

  llvm::SmallVector<FunctionId> mains() const;

  /// That which runs on that side.
  const Definition &definitionOf(FunctionId Id, Side On) const {
    const auto Other = On == Side::Device ? OnDevice.find(Id) : OnDevice.end();
    return Definitions[Other == OnDevice.end() ? Id : Other->second];
  }

  /// None if there is no definition, or more than one that may be meant.
  FunctionId resolve(uint32_t UnitIndex, SymbolId Name) const {
    return Resolved[UnitIndex][Name];
  }
  /// The same in each unit that means the same variable or function.
  int64_t identityOf(uint32_t UnitIndex, SymbolId Name) const;
  /// Whether other units can name it.
  bool isShared(uint32_t UnitIndex, SymbolId Name) const;
  static int64_t tableOf(uint32_t UnitIndex, uint32_t Table) {
    return int64_t(UnitIndex) << 32 | Table;
  }
  FunctionId initialiserOf(int64_t Variable) const;
  llvm::ArrayRef<Target> targetsOf(Key Method) const;

  /// The facts of \p D that name a function, a virtual method or table, or a
  /// member, or allocate for the device. They are few, and a program's facts
  /// take long to read.
  llvm::ArrayRef<Link> linksOf(const Definition &D) const {
    return D.Links.in(Links);
  }

  /// Adds those that name one of \p Functions, and those that name them in
  /// turn.
  void addCallers(llvm::SetVector<FunctionId> &Functions) const;

  /// With the \p Roots. A function whose address is taken counts as called, and
  /// so do the overriders in each table, or in each that \p IsMade.
  llvm::SetVector<FunctionId>
  calledFrom(llvm::ArrayRef<FunctionId> Roots,
             llvm::function_ref<bool(int64_t Table)> IsMade = nullptr) const;
  /// Without the overriders of the classes that those never construct.
  llvm::SetVector<FunctionId> calledFromMain() const;

  /// The functions that may lead, by calls or addresses, to another unit's.
  llvm::SetVector<FunctionId> findOutgoing() const;

  /// Whether the units are taken for all of a program. The users of a library,
  /// and the files that define what a lone file only declares, are unseen.
  bool isWhole() const { return IsWhole; }
  /// Whether a file without facts may name the variable.
  bool isInDoubt(Key Variable) const { return Doubted.contains(Variable); }
  /// Whether every function that may write \p Member is known.
  bool seesAllWriters(Key Member) const { return !Open.contains(Member); }
  /// The members that only ever hold null, or a stream that is created in them.
  const llvm::DenseSet<Key> &createdStreams() const { return Streams; }
  bool isPlaced(Key Class) const { return Placed.contains(Class); }
  /// Whether any code makes host memory readable for the device.
  bool registersMemory() const { return Registers; }
  /// If so, work that is put on a stream may only be captured.
  bool runsGraphs() const { return RunsGraphs; }
  /// Whether all the streams that it creates are non-blocking, or each thread
  /// has its own default stream, so that this is only one more.
  bool isolatesDefaultStream() const { return IsolatesDefaultStream; }
  /// Whether it matters if code on that side uses the first element of a
  /// buffer: kernels may overlap with each other, and the host only where it
  /// shares memory.
  bool tracksStarts(Side On) const {
    return Shares || (HasStreams && On == Side::Device);
  }
  /// Whether it has memory that the host and the device can both use.
  bool sharesMemory() const { return Shares; }

private:
  FunctionId exportedTo(uint32_t UnitIndex, Key Name) const;
  bool isSelfContained(uint32_t UnitIndex) const;
  void findUnsharedVariables();
  void addDefinitions(uint32_t UnitIndex);
  Span addLinks(const Function &Body, const Unit &In);
  void noteValue(const Fact &Publish, llvm::ArrayRef<Fact> Facts);
  void addClasses(uint32_t UnitIndex);
  void joinDevicePass(uint32_t UnitIndex);

  llvm::ArrayRef<const Unit *> Units;
  std::vector<Definition> Definitions;
  std::vector<Link> Links;
  std::vector<std::vector<FunctionId>> Resolved;
  std::vector<bool> HasMain;
  llvm::DenseMap<FunctionId, FunctionId> OnDevice;
  /// By unit: the folder of its program.
  std::vector<llvm::StringRef> Programs;
  /// None where definitions differ.
  llvm::DenseMap<Key, FunctionId> Exported;
  llvm::DenseMap<std::pair<Key, llvm::StringRef>, FunctionId> InProgram;
  llvm::DenseMap<int64_t, FunctionId> Initialisers;
  llvm::DenseMap<Key, llvm::SmallVector<Target, 2>> Targets;
  llvm::DenseSet<Key> Open, Placed, Doubted, Unshared, Streams, SetOtherwise;
  bool Registers = false, RunsGraphs = false, Shares = false, IsWhole = false,
       HasStreams = false, UsesLegacyStream = false,
       IsolatesDefaultStream = false;
};

} // namespace gpulambda::flow
