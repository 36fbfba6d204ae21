// The classes of the standard library and of Thrust that stand for memory.
#pragma once

#include "ast/Program.h"
#include "support/MemorySpace.h"

namespace gpulambda {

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

Handle handleOf(const CXXRecordDecl *Class);

/// Null if \p Class does not say.
QualType elementTypeOf(const CXXRecordDecl &Class);

/// Where the elements of every object of \p Class live.
MemorySpace elementsOf(const CXXRecordDecl *Class, const Program &P);

/// The allocate of the allocator of \p Container, if that is the project's.
const FunctionDecl *ownAllocatorOf(const CXXRecordDecl &Container);

bool isThread(const CXXRecordDecl *Class);

/// Whether Thrust takes an iterator of \p Class for one on the device.
bool isDevicePointer(const CXXRecordDecl &Class, const Program &P);

/// Whether \p Class may be an iterator that is made of others, or a part of
/// one.
bool mayHoldIterators(const CXXRecordDecl &Class);

/// Whether the members of \p Class are the arguments that it was made from.
bool isAssembled(const CXXRecordDecl &Class);

/// Whether objects of \p Class hold state that only host code can use.
bool ownsHostState(const CXXRecordDecl *Class);

/// Whether a copy of \p Class refers to the same data, also on the device.
bool isViewOfData(const CXXRecordDecl *Class);

} // namespace gpulambda
