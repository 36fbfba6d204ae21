// What the flow analysis knows of one translation unit. Facts hold no pointer,
// so that they can be stored, and solved without the AST.
#pragma once

#include "analysis/flow/Operator.h"
#include "support/Bounds.h"
#include "support/MemorySpace.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <string>
#include <vector>

namespace gpulambda::flow {

/// An index that stands for nothing.
inline constexpr uint32_t None = UINT32_MAX;

/// The result of a fact, by the fact's position in its function.
using Register = uint32_t;
using SiteId = uint32_t;
using SymbolId = uint32_t;
/// An offset in Unit::Strings; 0 is the empty string.
using StringId = uint32_t;
/// The hash of a USR, which is the same in every translation unit.
using Key = uint64_t;

/// A, B and C are registers, unless said otherwise. Sizes are in bytes, and a
/// size of 0 reaches to the end of the object.
enum class Op : uint8_t {
  /// The number N.
  Constant,
  /// A value that no correct program uses.
  Undefined,
  /// A value of which nothing is known, but that it exceeds A, and is worked
  /// out from B and C, where those are given.
  Unknown,
  /// A value that the user of the program chooses.
  Input,
  /// A number that differs between the threads of a kernel.
  Thread,
  /// The launch::Operand N that the kernel is launched with.
  Setting,
  /// Parameter N, of size M; 0 for a class, which is passed by its address.
  Parameter,
  /// The address of a local variable or a temporary, of size N.
  Local,
  /// The address of the variable with the symbol N.
  Global,
  /// The address of the function with the symbol N.
  Function,
  /// The address of the virtual table N.
  Table,
  /// The address of new memory in Space, from the Allocator N. A is its size,
  /// and B that of a row. M is equal for sizes that are written alike, or 0.
  Allocate,
  /// The address of a block's shared memory of the SharedKind N.
  Shared,
  /// The size of A objects of size N.
  Bytes,
  /// The size of the memory at A.
  Size,
  /// The pointer A, whose type says that it leads to Space.
  Typed,
  /// The pointer A, moved by N.
  Offset,
  /// Element B, of size N, of the array at A, which has M elements if known.
  Index,
  /// The Operator N on A and B.
  Binary,
  /// B if A holds, and otherwise C.
  Select,
  /// What is at A, of size N. M is the key of the member, if it is one.
  Load,
  /// Writes B, of size N, to A.
  Store,
  /// Copies from B to A: as much as C says, if it is given, but at most N.
  Copy,
  /// Unseen code gets the pointer A to an object of size N.
  Escape,
  /// The memory at A is read or written. M is the key of its class, if it is a
  /// member. N is a WriteForm.
  Use,
  /// Makes the host memory at A readable for the device, or undoes that (N).
  Register,
  /// The member M, at A, may have been written; it held B before. A member is a
  /// named pointer in a class or at file scope. N is 1 if another build has
  /// other code here.
  Publish,
  /// The memory at A now has the size B. With C it takes the place of that
  /// memory, which is freed if it is too small. M is as that of an Allocate.
  Resize,
  /// Gives the memory at A back to the Allocator N.
  Free,
  /// Frees all the memory of the runtime.
  Reset,
  /// The memory at this site is stored in parameter N, and so is lost.
  Lose,
  /// Waits for the stream A, or for the whole device. If N is 1 it stands for
  /// an unknown call, which may also end the program.
  Wait,
  /// Work that uses no buffer is put on the stream A.
  Enqueue,
  /// One stream waits for another.
  JoinStreams,
  /// The event A is put on the stream B.
  Record,
  /// The host asks for the time of the event A.
  Time,
  /// Unseen code runs, with the UnseenReach N.
  Unseen,
  /// The view A is the host's mirror of B, and is filled already if N is 1.
  Mirror,
  /// The pointer A leads to the elements of the view B.
  Expose,
  /// A view lets go of the memory at A.
  Release,
  /// Kokkos is finalised, or initialised (N).
  Finalise,
  /// The runtime copies or fills memory whose elements have the size N. The C
  /// arguments from Unit::Arguments[B] on are a transfer::Operand each.
  Transfer,
  /// The same for each reach::Operand of the next Use, whose elements have the
  /// size N.
  Reach,
  /// The same for each launch::Operand of the next launch.
  Configure,
  /// Calls A with the C arguments from Unit::Arguments[B] on.
  Call,
  /// The same for the virtual method M in the table A.
  Dispatch,
  /// As Call, but on the device.
  Launch,
  /// Returns A.
  Return,
};

/// What unseen code may do to buffers.
enum class UnseenReach : uint8_t {
  /// Read or write any.
  Any,
  /// The same, and allocate it anew.
  Reallocates,
  /// Read or write those that other facts have let it know.
  Given,
};

/// A kernel raises a flag if it writes a constant to it under a test of its
/// data.
enum WriteForm : uint8_t { PlainWrite, RaisesZero, RaisesOne };

/// Of Untracked memory nothing is known, and nothing is asked.
enum class SharedKind : uint8_t { Untracked, DynamicBytes, DynamicElements };

namespace transfer {
enum Operand : uint8_t {
  To,
  From,
  Bytes,
  Kind,
  Stream,
  ToPitch,
  FromPitch,
  Count
};
} // namespace transfer

namespace launch {
enum Operand : uint8_t {
  Blocks,
  Threads,
  SharedBytes,
  Stream,
  /// These are followed by those of y and z, and may all be left out.
  GridX,
  BlockX = GridX + 3,
  Count = BlockX + 3
};
} // namespace launch

namespace reach {
enum Operand : uint8_t {
  Array,
  /// The bytes up to the end of the last element that the tests let pass.
  Tested,
  /// The same for the last that the launch can reach.
  Launched,
  /// The size of the array, if that is no allocation.
  Limit
};
} // namespace reach

using FactFlags = uint32_t;

enum FactFlag : FactFlags {
  /// The host may not run this fact as it stands.
  UncertainOnHost = 1,
  /// The device may not: its pass, or a build for a GPU, sees other code.
  UncertainOnDevice = 2,
  /// Of a Use: a library does it on the device. Of a Local: it is the device's
  /// copy of an object. Of an Unseen: only the device's pass has that code.
  OnDevice = 4,
  /// Of a Launch: its one argument is an array of the arguments' addresses.
  PackedArguments = 8,
  /// Of an Escape or a Use: the object itself is not written. Of a Global: it
  /// is __constant__.
  ReadOnly = 16,
  /// Of a Load, a Store or a Copy: the value holds no pointer. Of an Index: the
  /// element is a number. Of an Unseen: it is given only numbers.
  Numbers = 32,
  /// Of a Use. With neither flag it may be a read, a write or both.
  Reads = 64,
  Writes = 128,
  /// Of a Use: it is of one named member or variable, and no buffer's element.
  Named = 256,
  /// Of a Use: it is of the element of a Kokkos view.
  OfView = 512,
  /// Of a Transfer, or of a library's Use: the host goes on before it is done.
  Asynchronous = 1024,
  /// Of a Transfer: that end is a variable of the device.
  ToSymbol = 2048,
  FromSymbol = 4096,
  /// Of a Free, a Call or a Use: it happens at some later time. Of an Escape:
  /// to a call that has its own fact, and may run at any time.
  Deferred = 8192,
  /// Of a Configure: the size of the shared memory is written as a number.
  LiteralSize = 16384,
  /// Of a Use: the pointer stands only for the space that a type names.
  OfType = 32768,
  /// Of an Allocate that the host can use: it is for numbers, and nothing sets
  /// them. Of a Global: it is the device's, and has no initialiser. Of a
  /// Transfer: its source is a variable without a value.
  Unset = 1 << 16,
  /// Of a Transfer, an Allocate, a Configure or the Use by a memcpy: its size
  /// counts elements elsewhere.
  GivenCount = 1 << 17,
  /// Its result is a pointer that goes where no fact follows it.
  Dropped = 1 << 18,
  /// Of a Use: a library is given the memory. Unless it Reads it, which it does
  /// at once, it needs only that it is there.
  OnEitherSide = 1 << 19,
  /// Of an Allocate: as GivenCount, if a GPU is given the memory.
  SuspectSize = 1 << 20,
  /// Of a Copy or an Escape: the object gets no new pointer, and no pointer
  /// goes out of sight. A library moves from it, reorders it, or writes
  /// numbers.
  KeepsPointers = 1 << 21,
  /// Of a Use, a Store or a Copy: the elements are set to zero.
  Zeroes = 1 << 22,
  /// Of a Copy: it moves the values of the Transfer after it.
  OfTransfer = 1 << 23,
  /// Of a Use: it is an atomic update.
  Atomic = 1 << 24,
  /// Of a Local or a Global: it is the host's array of numbers, and has no
  /// initialiser. M is as that of an Allocate.
  EmptyArray = 1 << 25,
  /// Of an Index in device code: for some thread it is the first element.
  FromStart = 1 << 26,
  /// With Zeroes: the source has a literal 0, which may well be the data.
  LiteralZero = 1 << 27,
  /// Of a Reach: a test of a thread's index may well allow more than there are.
  FixedLimit = 1 << 28,
  /// Of a Use: its index is taken from another array.
  Gathered = 1 << 29,
  /// Of a Resize: it holds only where a caller would have to supply the size.
  Assumed = 1 << 30,
  /// Of an Allocate: the pointers in it have no value, not even null.
  Raw = 1U << 31,
};

struct Fact {
  Op Kind = Op::Unknown;
  MemorySpace Space = MemorySpace::Unknown;
  FactFlags Flags = 0;
  Register A = None, B = None, C = None;
  SiteId Site = None;
  int64_t N = 0;
  uint64_t M = 0;

  bool isCall() const {
    return Kind == Op::Call || Kind == Op::Dispatch || Kind == Op::Launch;
  }
  /// Whether B and C are a span of arguments.
  bool hasArguments() const {
    return isCall() || Kind == Op::Transfer || Kind == Op::Reach ||
           Kind == Op::Configure;
  }
};

/// What \p Address is an offset or an element of.
inline Register baseOf(Register Address, llvm::ArrayRef<Fact> Facts) {
  while (Facts[Address].Kind == Op::Offset || Facts[Address].Kind == Op::Index)
    Address = Facts[Address].A;
  return Address;
}

struct Argument {
  Register Value = None;
  SiteId Site = None;
  /// The size of the object that it points to, where that is certain.
  uint32_t Extent = 0;
  /// Whether it is a pointer or a reference, or the address of a class.
  bool IsAddress = false;
  bool IsReadOnly = false;
  bool IsPointer = false;
  /// It is what a runtime's function returns, which the callee checks.
  bool IsStatus = false;
};

/// What stands at a site. Checks choose and word their findings by it.
enum class Role : uint8_t {
  Plain,
  // Arguments.
  OwnParameter,
  // Calls.
  BothSidesCall,
  // Pointers that are loaded.
  Member,
  ThisCapture,
  ReferenceCapture,
  ReferenceMember,
  /// A member of a class that copies and frees what it points to.
  OwningMember,
  Container,
  VirtualTable,
  // Uses.
  ReferenceParameter,
  Range,
  View,
  /// The buffer of a message, as of MPI.
  Message,
  /// The address of a pointer whose value is what a copy transfers.
  CopiedPointer,
  // Memory.
  Variable,
  /// A local variable of device code.
  ThreadVariable,
  Temporary,
  GlobalVariable,
  Literal,
  Allocation,
  ContainerElements,
  FunctionAddress,
  /// A variable of the device, as host code names it.
  SymbolAddress,
  Construction,
  /// The source of a copy to the device that nothing uses.
  Upload,
  // Frees.
  Destruction,
  Reallocation,
  Reset,
};

/// A place in the source.
struct Site {
  /// Its absolute path. The name that it was included by is the next string.
  StringId File = 0;
  uint32_t Offset = 0;
  /// What a message calls the thing that stands here.
  StringId Name = 0;
  Role Is = Role::Plain;
  /// Of a pointer that is loaded: it lies in a lambda's own copy of a variable.
  bool IsCaptured = false;
  bool IsInSystemHeader = false;
  /// The declaration, lambda or call that it belongs to.
  SiteId Owner = None;
  /// Its place in the definition of the project's macro that it comes from.
  SiteId Spelling = None;
  /// Of a captured "this": the key of its class.
  Key Class = 0;
};

/// One replacement of a fix for the mistakes at a site.
struct Edit {
  SiteId For = None;
  /// Edits with the same number are one fix.
  uint32_t Fix = 0;
  /// Where the text starts that is replaced.
  SiteId At = None;
  uint32_t Length = 0;
  StringId Text = 0;
  /// Why the fix may change the meaning; empty if it does not.
  StringId Doubt = 0;
};

/// Taken if its condition holds, or it has none, and no earlier edge was.
struct Edge {
  Register Condition = None;
  uint32_t Target = 0;
};

/// A part of one of the unit's arrays.
struct Span {
  uint32_t First = 0, Count = 0;

  template <class T> llvm::ArrayRef<T> in(llvm::ArrayRef<T> All) const {
    return All.slice(First, Count);
  }
  template <class T> llvm::ArrayRef<T> in(const std::vector<T> &All) const {
    return in(llvm::ArrayRef(All));
  }
};

/// The blocks of a function follow their predecessors, and those of a loop lie
/// together. The last block returns.
struct Block {
  /// Within the function's facts.
  Span Facts;
  Span Edges;
  /// For the head of a loop: the block after its last, and where it leaves to.
  uint32_t LoopEnd = None, LoopExit = None;
  /// It throws, or ends the program.
  bool Aborts = false;
};

struct Function {
  /// For the initialiser of a variable, that of the variable.
  SymbolId Symbol = None;
  SiteId At = None;
  Span Facts, Blocks;
  bool RunsOnHost = true;
  bool RunsOnDevice = false;
  bool IsKernel = false;
  bool IsMain = false;
  /// Its first parameter is its object.
  bool IsMethod = false;

  /// Other units may call it by its key, and none of them defines it.
  bool IsExported = false;
  /// Of a device pass: the device runs it in the place of the host pass's.
  bool Differs = false;
  /// The most threads in a block that __launch_bounds__ allows, or 0.
  uint32_t MaxThreads = 0;
};

/// The registers that \p F uses; some may be None.
inline llvm::SmallVector<Register, 8>
operandsOf(const Fact &F, llvm::ArrayRef<Argument> Arguments) {
  if (!F.hasArguments())
    return {F.A, F.B, F.C};
  llvm::SmallVector<Register, 8> All = {F.A};
  for (const Argument &Given : Arguments.slice(F.B, F.C))
    All.push_back(Given.Value);
  return All;
}

/// A function or a variable.
struct Symbol {
  /// 0 if no other unit can name it.
  Key Usr = 0;
  StringId Name = 0;
  bool IsVariable = false;
  bool IsOfLibrary = false;
  /// It is the device's, and is defined here, and not as inline.
  bool IsUnsharedIfRepeated = false;
  /// Of a device pass: the same in the host pass.
  SymbolId InHostPass = None;
  /// The unit has a definition of its own, but no facts for it.
  bool HasLostDefinition = false;
};

/// One entry of a virtual table.
struct Override {
  Key Method = 0;
  uint32_t Table = 0;
  /// None if it is unseen code. A pure virtual function has no entry.
  SymbolId Target = None;
  /// What the call adds to "this".
  int64_t Adjustment = 0;
};

/// A function that may write a member, or the shared members of a class. None
/// stands for one that has no facts, and a variable for its initialiser.
struct Writer {
  Key Member = 0;
  SymbolId Function = None;
};

/// A member that any file of the program may write.
struct SharedMember {
  Key Member = 0, Class = 0;
  StringId Name = 0, ClassName = 0;
};

template <template <class...> class Array> struct UnitOf {
  Array<Function> Functions;
  Array<Block> Blocks;
  Array<Edge> Edges;
  Array<Fact> Facts;
  Array<Argument> Arguments;
  Array<Symbol> Symbols;
  Array<Override> Overrides;
  Array<Writer> Writers;
  Array<SharedMember> SharedMembers;
  /// The classes whose objects may lie in memory other than the host's.
  Array<Key> PlacedClasses;
  Array<Site> Sites;
  /// Sorted by the site that they are for.
  Array<Edit> Edits;
  /// Each ends in a null.
  Array<char> Strings;
  struct alignas(uint64_t) {
    /// It has what the device pass sees differently in the unit before it.
    bool IsDevicePass = false;
    bool HasHipRuntime = false;
    /// The GPU reads ordinary host memory.
    bool HasPageableMemory = false;
    /// Some function is to run when Kokkos is finalised.
    bool HasFinaliseHook = false;
    /// It creates streams that the default stream is, or is not, ordered with.
    bool HasBlockingStream = false, HasNonBlockingStream = false;
    /// Its default stream is the thread's own, which is ordered with no other.
    bool HasPerThreadStream = false;
    /// Some of its code has an error, or has no facts for another reason.
    bool IsIncomplete = false;
    /// The start of its main file.
    SiteId Start = None;
    /// The bounds that were reached while the AST was read.
    BoundCounts Reached;
  } Notes;

  llvm::StringRef string(StringId Id) const { return &Strings[Id]; }
  llvm::StringRef nameOf(SymbolId Id) const { return string(Symbols[Id].Name); }
};

struct UnitDraft : UnitOf<std::vector> {
  UnitDraft() { Strings.push_back('\0'); }

  /// Appends to \p Bytes, which only this build can read.
  void serialise(std::string &Bytes) const;
};

/// A program's facts can take gigabytes, so they are read where they lie.
struct Unit : UnitOf<llvm::ArrayRef> {
  /// Of any number of units; empty if the bytes are not whole. They must
  /// outlive the result, and be aligned as the heap's are.
  static std::vector<Unit> view(llvm::StringRef Bytes);
};

} // namespace gpulambda::flow
