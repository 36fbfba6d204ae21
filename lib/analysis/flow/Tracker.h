// What the facts of one function do to the states of memory, and the hazards
// that they meet.
#pragma once

#include "analysis/flow/Hazards.h"

namespace gpulambda::flow {

/// The value of Aspect::HostRead once the host has written the memory itself,
/// or a download has.
inline constexpr TermId HoldsResult = True;

/// When something happens.
struct Moment {
  TermId Reached = True;
  /// The same, if each loop around it is entered whose bounds are unknown.
  TermId Likely = True;
  /// The same for any round of any loop.
  TermId Expected = True;
  /// That the loops around it have as many rounds as it takes.
  TermId Possible = True;
  /// The code may not be this at all.
  bool IsUncertain = false;
  /// For the operands that are an array's first element in this round of their
  /// loops, or for some thread, the array.
  llvm::SmallDenseMap<TermId, TermId, 2> Starts;

  TermId exactly(TermId Pointer) const {
    const TermId Start = Starts.lookup(Pointer);
    return Start == Undefined ? Pointer : Start;
  }
};

/// The values of a Configure fact.
struct LaunchConfiguration {
  llvm::SmallVector<TermId, launch::Count> Operands;
  Location At;
  FactFlags Flags = 0;
};

class Tracker {
public:
  Tracker(Solver &Whole, FunctionId Id, Side On, Terms &T, Memory &Contents)
      : Whole(Whole), On(On), T(T), Marks(T, Contents),
        Met(Whole, Id, On, T, Contents) {}

  States &states() { return Marks; }
  Hazards &hazards() { return Met; }
  /// For all that follows.
  void moveTo(const Moment &When) { Now = When; }

  // Tracker.cpp
  void allocate(TermId Memory, TermId Size, TermId Row, FactFlags Flags,
                Location At);
  void resize(TermId Memory, TermId Size, TermId Old, Location At);
  void access(TermId Pointer, FactFlags Flags, Location At);
  void reach(llvm::ArrayRef<TermId> Operands, const Fact &F, Location At);
  void free(TermId Pointer, Allocator By, FactFlags Flags, Location At);
  /// Frees what the function has allocated by the runtime.
  void reset(Location At);
  /// Memory of which each use is a mistake, since \p Cause never returned it.
  TermId lostMemory(StepId Cause);
  /// With \p GetsOnlyNumbers it fills no buffer that it has never been given.
  void runUnseenCode(bool GetsOnlyNumbers = false);
  void mirror(TermId Host, TermId View, bool IsFilled, Location At);
  void finalise(bool Is, Location At);
  void release(TermId View, Location At);
  /// Nothing reads what the device has written from here on.
  void endProgram();

  // Streams.cpp
  void wait(TermId Stream, TermId If = True);
  void joinStreams();
  /// The stream of a launch or a copy that is given \p Stream.
  TermId streamFor(TermId Stream);
  /// Any work is put on \p Stream.
  void enqueue(TermId Stream);
  /// The operands of a Race, for a read on \p Stream. Empty if there is none.
  llvm::SmallVector<TermId, 5> raceOf(TermId Pointer, TermId Stream,
                                      TermId IsWhole = False);

  // UnfinishedWork.cpp
  /// Device code may be waiting for the host, which then knows what is in use.
  void poll();
  void record(TermId Event, TermId Stream, Location At);
  void time(TermId Event, Location At);

  // DeviceWork.cpp
  void transfer(llvm::ArrayRef<TermId> Operands, llvm::ArrayRef<Location> Sites,
                const Fact &F, Location At);
  /// After the last transfer: a number by which one counts elements is no size
  /// for another.
  void compareCounts();
  /// Before the kernel's hazards are met. \p MaxThreads may be 0.
  void configure(const LaunchConfiguration &Config, uint32_t MaxThreads);
  /// Does what a callee does. \p Config is null unless it is a kernel that runs
  /// on after its launch.
  void applyCall(llvm::ArrayRef<Sweep> Sweeps,
                 llvm::ArrayRef<StateChange> Changes, Side There,
                 const LaunchConfiguration *Config, Location At);

private:
  /// The values of Aspect::Written.
  enum class WriteKind : uint8_t { Buffer = 1, View };

  TermId get(TermId Pointer, Aspect Of) {
    return Marks.get(Pointer, Of, Now.Reached);
  }
  void set(TermId Pointer, Aspect Of, TermId Value) {
    Marks.set({Pointer, Of, Value, Now.Likely});
  }
  TermId mark(Problem Is, Location At, TermId Stream = False,
              bool IsLaunch = false);
  /// The condition that this state of the memory is a Mark.
  TermId isMarked(TermId Pointer, Aspect Of);
  /// The condition that \p State is a Mark of one of \p Kinds.
  TermId isMarkOf(TermId State, llvm::ArrayRef<Problem> Kinds);
  /// The condition that nothing has given \p View data.
  TermId isBlank(TermId View);
  void meet(HazardKind Kind, llvm::ArrayRef<TermId> Operands, Location At,
            uint32_t Detail = 0, bool Crosses = false);
  /// For a use by the host that has these \p Flags.
  void meetState(HazardKind Kind, TermId Pointer, Aspect Of, FactFlags Flags,
                 Location At);
  void reportCount(Problem Is, TermId Size, Location At);
  void send(TermId Pointer, Location At);
  void accessOnHost(TermId Pointer, FactFlags Flags, Location At);
  void accessOnDevice(TermId Pointer, FactFlags Flags, Location At);
  void abandon(TermId Pointer, Location At);
  void checkEnd(llvm::ArrayRef<TermId> Operands, bool IsSource, const Fact &F,
                Location At);
  void noteIfWork(TermId State, TermId Reached);
  void inheritWork(const StateChange &Work, TermId Condition);
  TermId startAt(TermId Pointer);
  void startOnPart(TermId Part, TermId Work, TermId Guard);
  void useStart(TermId Pointer, TermId Value, TermId Guard);
  void meetUnfinishedWork(TermId Pointer, FactFlags Flags, Location At);
  bool isSwappedEnd(llvm::ArrayRef<TermId> Operands, bool IsSource);
  void enqueueCopy(llvm::ArrayRef<TermId> Operands, TermId Stream,
                   Location Source, Location At);
  TermId dataAfter(llvm::ArrayRef<TermId> Operands, Location At);
  bool isPart(TermId Pointer, TermId Bytes);
  bool isOnDevice(TermId Pointer);
  void noteDownload(TermId From);
  TermId directionOf(llvm::ArrayRef<TermId> Operands);
  bool isPlainCopy(llvm::ArrayRef<TermId> Operands);
  TermId isWhole(TermId Pointer, llvm::ArrayRef<TermId> Operands);
  void checkAliasedFree(const StateChange &Free,
                        llvm::ArrayRef<StateChange> Before);
  void noteDeviceWrite(const StateChange &Write, bool IsResult, Location At);
  TermId sharedMemory(SharedKind Kind) {
    return T.make({TermKind::Shared, {}, 0, 0, 0, int64_t(Kind)});
  }

  Solver &Whole;
  const Side On;
  Terms &T;
  States Marks;
  Hazards Met;
  Moment Now;
  bool Polls = false;
  /// The sizes of the function's transfers.
  llvm::DenseSet<TermId> Transferred;
  /// Those of buffers of unknown size, held against as many elements.
  std::vector<Hazard> Counts;
};

} // namespace gpulambda::flow
