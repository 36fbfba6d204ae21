// Where each pointer of the program may lead, from main on. Small functions
// are cloned for each call, so that a wrapper does not mix its callers' memory.
#pragma once

#include "analysis/flow/Linker.h"
#include "analysis/flow/Paths.h"
#include "analysis/flow/PointsTo.h"

namespace gpulambda::flow {

using CloneId = uint32_t;

class PointerGraph {
public:
  /// A fact of one clone.
  struct Point {
    CloneId In = None;
    Register At = None;
  };
  struct Clone {
    const Linker::Definition *Source;
    Side On;
    /// The first call that has led here; none for a root.
    Point Caller;
    /// How many calls lead to it from a clone that all callers share.
    unsigned Depth;
    /// The root that first led here, by calls and by handing out callbacks.
    CloneId Root;
    /// Each call by which a main leads here, and none if it is a root.
    llvm::SmallVector<Point, 1> Callers;
    /// For each fact.
    std::vector<NodeId> Nodes;
    llvm::SmallVector<NodeId> Parameters;
    NodeId Result;
  };

  PointerGraph(const Linker &Program, BoundCounts &Reached)
      : Program(Program), Reached(Reached) {}

  // Each is false if the work is beyond its bound; results then mean nothing.
  /// With the functions that they hand to unseen code, which is taken to call
  /// them.
  bool addMains();
  /// Adds the functions that code out of sight may run, as far as they can
  /// reach a variable.
  bool addUnreached();
  /// In the place of both: functions whose callers are not known. Those may do
  /// anything to the variables.
  bool addEntries(llvm::ArrayRef<FunctionId> Entries);

  bool reaches(FunctionId Id) const { return Called.contains(Id); }

  const Linker &program() const { return Program; }
  const std::deque<Clone> &clones() const { return Clones; }
  const Fact &factAt(Point P) const {
    return Clones[P.In].Source->facts()[P.At];
  }
  llvm::ArrayRef<Argument> argumentsAt(Point P) const {
    return Span{factAt(P).B, factAt(P).C}.in(
        Clones[P.In].Source->In->Arguments);
  }
  Location locate(CloneId In, SiteId Site) const {
    return {Clones[In].Source->In, Site};
  }
  Location locate(Point P) const { return locate(P.In, factAt(P).Site); }
  /// Without those of unseen code.
  llvm::SmallVector<ObjectId, 4> objectsOf(CloneId In, Register Pointer) const {
    return Solved.objectsOf(nodeOf(In, Pointer));
  }
  bool mayLeadOutside(CloneId In, Register Pointer) const {
    return Solved.mayLeadOutside(nodeOf(In, Pointer));
  }
  /// The fact that first gave its address; of a variable, its definition does.
  Point makerOf(ObjectId Id) const { return Makers[Id]; }
  const PointsTo &solution() const { return Solved; }

private:
  NodeId nodeOf(CloneId In, Register R) const {
    return R == None ? PointsTo::Nowhere : Clones[In].Nodes[R];
  }
  /// Whether files that are not analysed may be part of the program.
  bool isOpen() const { return !Program.isWhole() && CallsUnseenCode; }
  bool solve();
  void addRoot(FunctionId Id, CloneId RunFor = None);
  bool addHandedOutFunctions();
  CloneId cloneFor(FunctionId Id, Side On, Point Caller);
  size_t clonedSizeOf(FunctionId Id, Side On, unsigned Depth);
  void translate(CloneId Id);
  NodeId translate(Point P);
  NodeId addObject(Point P);
  NodeId addressOfVariable(Point P);
  NodeId addCall(Point P);
  void callThrough(Point P, ObjectId Code);
  void bind(Point P, FunctionId Callee, int64_t Adjustment = 0);
  void bindPacked(Point P, const Clone &Kernel);
  void callUnseen(Point P);
  void exposeVariables();

  const Linker &Program;
  BoundCounts &Reached;
  PointsTo Solved;
  std::deque<Clone> Clones;
  size_t Translated = 0, FactsTranslated = 0, Allowance = 0;
  /// By ObjectId.
  std::vector<Point> Makers{1};
  std::vector<Point> IndirectCalls;
  /// The keys are functions and sides.
  llvm::DenseMap<std::pair<FunctionId, unsigned>, CloneId> SharedClones;
  llvm::DenseMap<std::pair<FunctionId, unsigned>, size_t> Sizes;
  llvm::DenseSet<std::tuple<CloneId, Register, FunctionId>> Bindings;
  llvm::DenseSet<FunctionId> Called;
  llvm::DenseMap<int64_t, NodeId> Variables;
  bool CallsUnseenCode = false, HasUnreached = false, SeesAllUsers = true;
};

} // namespace gpulambda::flow
