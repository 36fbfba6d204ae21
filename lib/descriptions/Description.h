// What is known of a library. docs/descriptions.md explains the fields.
#pragma once

#include "descriptions/NameSet.h"
#include "support/MemorySpace.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace gpulambda {

enum class Effect : uint8_t {
  /// Nothing is known.
  None,
  /// Returns new memory.
  Returns,
  /// Stores new memory through an argument.
  Stores,
  /// Returns memory that something else owns.
  Lends,
  /// Copies from its second argument to its first, on the calling side.
  Copies,
  /// Has the runtime copy or fill memory.
  Transfers,
  Frees,
  /// Frees all the memory of the current device.
  Resets,
  /// Waits for a stream, or for all.
  Waits,
  /// Puts an event on a stream, or asks for the time of one.
  Records,
  Times,
  /// Has one stream wait for the work of another.
  JoinsStreams,
  /// Makes a texture, through which later kernels read the memory that its
  /// "resource" names.
  BindsTexture,
  Launches,
  /// May use any memory, and allocate again what was freed.
  RunsGraph,
  /// Stores the address of its second argument through its first.
  GivesSymbol,
  /// Makes the host memory of its first argument readable for the device.
  Registers,
  Unregisters,
  /// Returns memory that the device can read, or makes its first argument so.
  MakesReadable,
  /// Tells which kind of memory its second argument points to.
  Inspects,
  /// Returns a number that the user of the program chooses.
  ReadsInput,
  /// May write through its arguments and wait for the device, and succeeds.
  Writes,
  /// Reads "from" and writes "to" at once, on either side, with no wait. It
  /// may write through its other arguments.
  Exchanges,
  /// Has the device read its DeviceParameters, and write those that are not
  /// const. It waits only if it writes none, and so returns its result.
  Computes,
  /// Keeps its DeviceParameters in a descriptor, for the device to use later.
  Describes,
  /// Changes no value of the program, and does not wait.
  Keeps,
};

struct FunctionDescription {
  Effect Does = Effect::None;
  /// How many of its first arguments the calling side dereferences.
  unsigned Touched = 0;
  MemorySpace Space = MemorySpace::Unknown;
  Allocator Family = Allocator::Unknown;
  /// What its first parameters mean, as in "to from bytes kind".
  std::string Parameters;
  bool IsAsynchronous = false;
  /// Of a transfer that has no parameter for it.
  std::optional<Direction> Way;
};

/// A class of the C++ library or of Thrust whose members the analysis models.
enum class Handle : uint8_t {
  None,
  /// Owns its elements, and copies them when it is copied.
  Container,
  /// A container of values by key.
  Map,
  /// A smart pointer.
  Owner,
  /// An iterator or a span.
  Pointer,
  /// Thrust's stand-in for a reference.
  Proxy,
  /// Its elements lie within it.
  Inline,
  /// Its one element, if it has one, lies within it.
  Optional,
};

/// How a launcher holds the callable that it is given.
enum class Mutability : uint8_t { Unknown, Mutable, Const };

/// A macro that annotates in a build for a GPU, and says nothing in others.
struct AnnotationMacro {
  std::string Name;
  bool Host = true;
  bool Device = true;
  /// It also holds the captures, as in "[=] __host__ __device__".
  bool StartsLambda = false;
};

struct Description {
  std::string Name;
  bool IsBuiltIn = false;
  /// The first also stands for the others.
  std::vector<std::string> Namespaces;

  /// Those for both sides come first.
  std::vector<AnnotationMacro> Macros;
  NameSet HostBranchMacros, InlineKernelMacros;
  /// Each of its own functions that runs on the device has one of Macros.
  bool AnnotatesItself = false;
  /// Its compiler makes device code of all that a kernel reaches.
  bool InfersDeviceCode = false;

  NameSet Launchers, SerialLaunchers, AsynchronousLaunchers, ImmediateCallers,
      GpuTests;
  Mutability Callables = Mutability::Unknown;
  bool LaunchesAsynchronously = false;
  /// The names of the ranges that the device uses, and that of the storage
  /// whose size a null pointer asks for.
  NameSet DeviceParameters, StorageParameters;
  std::string ReductionAdvice;

  NameMap<MemorySpace> Containers;
  NameSet Views, HostOnlyTypes, HostOnlyFunctions, DeviceVariableTypes;
  NameMap<FunctionDescription> Functions;

  // Only the built-in ones have the rest.

  /// How its #include lines start. Those headers count as system headers.
  std::vector<std::string> Headers;
  /// Headers that tell its folders from a project's of the same name.
  std::vector<std::string> Landmarks;
  bool IsForGpu = true;
  /// Projects put code of their own into a namespace of that name.
  bool SharesNamespace = false;
  /// Installed libraries that use it are analysed like the project's code.
  bool HasDependents = false;
  /// The DeviceParameters that are only read, although they are not const.
  NameSet InputParameters;
  /// A routine uses no memory if one of these is 0.
  NameSet DimensionParameters;
  /// A routine reads its output too, unless such a factor is 0.
  NameSet OutputFactors;
  /// What its handles point to, which only the library can destroy.
  NameSet OpaqueTypes;
  /// Those of them that stand for memory of the device.
  NameSet OpaqueMemory;
  /// Classes that stand for a number.
  NameSet NumberTypes;
  /// The outermost namespaces of libraries that know nothing of a GPU.
  NameSet HostNamespaces;
  llvm::StringMap<Handle> Handles;
  /// The Owners that count their copies.
  NameSet SharedOwners;
  NameSet Algorithms, ReadingAlgorithms, WritingAlgorithms,
      UnwrappingAlgorithms;
  /// These read their first range if their callable uses what it is given.
  NameSet MappingAlgorithms;
  /// These read both their ranges.
  NameSet PairingAlgorithms;
};

/// An error names the line.
llvm::Expected<Description> parseDescription(llvm::MemoryBufferRef File,
                                             bool IsBuiltIn = false);

llvm::ArrayRef<const Description *> builtInDescriptions();

/// The built-in one for a GPU library with that outermost namespace, if any.
const Description *builtInFor(llvm::StringRef Namespace);

} // namespace gpulambda
