// The ways through a program that a finding tells of.
#pragma once

#include "analysis/flow/Terms.h"
#include <mutex>

namespace gpulambda::flow {

/// A site of any unit.
struct Location {
  const Unit *In = nullptr;
  SiteId Id = None;

  explicit operator bool() const { return In && Id != None; }
  const Site *operator->() const { return &In->Sites[Id]; }
  Role role() const { return *this ? (*this)->Is : Role::Plain; }
  llvm::StringRef name() const {
    return *this ? In->string((*this)->Name) : "";
  }
  llvm::StringRef file() const { return In->string((*this)->File); }
  llvm::StringRef includedAs() const {
    return In->string((*this)->File + file().size() + 1);
  }
  bool isInLibrary() const { return *this && (*this)->IsInSystemHeader; }
  Location owner() const { return {In, *this ? (*this)->Owner : None}; }
  Location spelling() const { return {In, (*this)->Spelling}; }

  /// Equal for one place in a header that several units read.
  using Position = std::pair<llvm::StringRef, uint32_t>;
  Position position() const {
    return *this ? Position(file(), (*this)->Offset) : Position();
  }
  bool isInMainFile() const {
    return position().first == Location{In, In->Notes.Start}.position().first;
  }
};

/// A call on the way to a use or to an allocation, or that end itself.
struct Step {
  Location At;
  /// The argument through which the memory is handed on, if there is one.
  Location Argument;
  /// Where the code beyond this step first got hold of the pointer.
  Location Via;
  /// The argument is the pointer itself, and no object that holds it.
  bool IsDirect = false;
  /// It is written as a pointer, and not as an object that is referred to.
  bool IsPointer = false;
  /// The code beyond this step runs on the device, and this does not.
  bool Crosses = false;
  StepId Next = None;
};

/// From the outermost call inwards.
using Path = llvm::SmallVector<Step, 3>;

/// Paths share their ends. May be used from several threads.
class Paths {
public:
  StepId add(const Step &S) {
    const std::scoped_lock Lock(Guard);
    Steps.push_back(S);
    return Steps.size() - 1;
  }

  /// The path that is only \p At.
  StepId only(Location At) {
    if (!At)
      return None;
    const std::scoped_lock Lock(Guard);
    const auto [Known, IsNew] = Ends.try_emplace({At.In, At.Id}, Steps.size());
    if (IsNew)
      Steps.push_back({At});
    return Known->second;
  }

  Location startOf(StepId Id) const {
    const std::scoped_lock Lock(Guard);
    return Id == None ? Location() : Steps[Id].At;
  }

  Path operator[](StepId Id) const {
    const std::scoped_lock Lock(Guard);
    Path Result;
    for (; Id != None; Id = Steps[Id].Next)
      Result.push_back(Steps[Id]);
    return Result;
  }

private:
  mutable std::mutex Guard;
  std::vector<Step> Steps;
  llvm::DenseMap<std::pair<const Unit *, SiteId>, StepId> Ends;
};

enum class Problem : uint8_t {
  /// Memory or code of one side that the other uses.
  WrongSide,

  UseAfterFree,
  /// The same for pageable memory without a result, of which only a copy is the
  /// GPU's matter.
  CopyAfterFree,
  DoubleFree,
  /// Found is the memory's Allocator, and Limit that of the free.
  WrongFree,
  LostAllocation,
  OutlivesFinalize,

  /// Found is the only Direction that is right, or -1.
  WrongDirection,
  /// An upload's source is device memory that has no data.
  SwappedUpload,
  /// A download's destination is device memory with an unread result.
  SwappedDownload,
  /// Nothing in the program gives the member any memory.
  NeverAllocated,
  /// The pointer has no value yet.
  Uninitialised,

  NotASymbol,
  SymbolAsPointer,
  /// Found bytes are copied, and the buffer has Limit; 0 if they are not
  /// constant.
  Overrun,
  /// The same for an index into an allocation or a variable of the device, and
  /// for one into shared memory.
  IndexedBeyond,
  SharedTooSmall,
  /// A copy has filled only so much, and at least twice as much is read.
  PartlyFilled,
  /// The number of elements is given as the size of a copy. Found is 1 if that
  /// number is.
  CountCopied,
  /// The same for an allocation.
  CountAllocated,

  NeverWritten,
  /// It is a copy of a variable that has no value yet.
  UploadedUnset,
  /// The same as NeverWritten for a __constant__ variable, or a __device__ one
  /// if Found is 1.
  ConstantNeverSet,
  /// The same for the host's memory, after a kernel has made results.
  HostNeverWritten,
  /// It has only zeros, and no result of a kernel reaches the host. If Found is
  /// 1, that holds only for one of its size.
  HostOnlyZeros,
  /// A kernel raises a flag, and nothing gives that another value, or reads it.
  FlagNeverCleared,
  FlagNeverRead,
  NotCopiedBack,
  NotAwaited,
  /// The same for a copy that is asynchronous for any memory of the host.
  CopyNotAwaited,
  /// The same for work on the first part of a buffer.
  StartNotAwaited,
  EventNotAwaited,
  /// The host writes what an asynchronous copy still reads.
  SourceInUse,
  /// It writes the start of what other work still reads or writes.
  InputInUse,
  /// One stream reads what a copy, or a kernel, still writes on another.
  RaceWithCopy,
  RaceWithKernel,
  /// The same for a kernel that certainly writes the first element.
  RaceAtStart,
  MirrorNotFilled,
  /// The device has written a view, and its mirror is read.
  MirrorBehind,
  /// The other way round.
  ViewBehind,
  /// The same, and the view has never had data.
  ViewNeverFilled,
  /// A view has only its first zeros, which is no mistake by itself.
  ViewBlank,

  /// A block has Found threads, and may have Limit.
  BlockTooLarge,
  /// The same, and the grid would fit as a block.
  GridAndBlockSwapped,
  EmptyLaunch,
  NoSharedSize,
  /// The size is the number of threads, or another number of elements.
  CountAsSharedSize,
  ElementsAsSharedSize,
};

/// A use that is certainly wrong.
struct Violation {
  /// The side that uses it.
  Side On = Side::Device;
  /// What is used is a function's address or a virtual table.
  bool IsCode = false;
  /// No caller was seen to supply the memory: it is what a member always
  /// holds, or an object that nothing puts anywhere but on the host. Or its
  /// size is that which the function gives other buffers.
  bool IsInferred = false;
  Path Use;
  /// Empty if the memory is that of an object whose maker is not in sight.
  Path Origin;
  /// Some further uses under the same conditions.
  llvm::SmallVector<Path, 0> Others;
  Problem Is = Problem::WrongSide;
  /// What made the use wrong, such as a free.
  Path Cause;
  /// Of a result that is not copied back: the copy to the device, or the
  /// launch.
  Path Upload;
  int64_t Found = 0, Limit = 0;
  /// Unseen code may give the member of another object other memory.
  bool MayBeRightForOthers = false;
};

} // namespace gpulambda::flow
