// The classes of the standard library and of Thrust that stand for memory.
#pragma once

#include "ast/Program.h"
#include "support/MemorySpace.h"

namespace gpulambda {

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
bool ownsHostState(const CXXRecordDecl *Class, const Program &P);

struct DescribedContainer {
  /// The class, or the alias, that the description names.
  const NamedDecl *Name;
  MemorySpace Elements;
};

std::optional<DescribedContainer> asDescribedContainer(QualType Written,
                                                       const Program &P);

/// Whether a library copies elements of \p From to \p To as bytes. Either may
/// be null.
bool haveSameBytes(QualType From, QualType To, const ASTContext &Context);

/// A smart pointer of which it is not known when the last copy dies.
bool isSharedOwner(const CXXRecordDecl &Class);

} // namespace gpulambda
