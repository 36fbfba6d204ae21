// What the standard library, the CUDA runtime and Thrust do with memory.
#pragma once

#include "ast/Syntax.h"

namespace gpulambda {

enum class Memory : uint8_t {
  Unknown,
  /// Decided by a caller that this file does not have.
  Unbound,
  Host,
  Device,
  /// Managed or pinned: both sides read it.
  Managed,
  /// The kernel's own copy of an object from the host.
  Copy,
};

/// What \p F allocates, whether it returns that or stores it through its first
/// argument.
Memory allocatedBy(const FunctionDecl &F);

/// Whether \p F makes the host memory in its first argument readable.
bool registersHostMemory(const FunctionDecl &F);

/// Where the elements of a container of \p Class live. Copy if within it.
Memory elementsOf(const CXXRecordDecl *Class);

/// Whether \p F gives a pointer, iterator or reference to its object's
/// elements.
bool isElementAccessor(const FunctionDecl &F);

/// Whether \p F gives a pointer or iterator to where its operand points.
bool keepsTarget(const FunctionDecl &F);

/// Whether \p F, which has no body to read, accesses its pointer arguments.
bool dereferencesArguments(const FunctionDecl &F);

/// Whether objects of \p Class hold state that only host code can use.
bool ownsHostState(const CXXRecordDecl *Class);

/// Whether a copy of \p Class refers to the same data, also on the device.
bool isViewOfData(const CXXRecordDecl *Class);

/// Whether \p F is an algorithm of the standard library that reads a range.
bool isStandardAlgorithm(const FunctionDecl &F);

/// The policy that tells the Thrust algorithm \p C where to run; null if none.
const CXXRecordDecl *thrustPolicyOf(const Call &C);

/// Whether device code reads or writes through \p Param of the launch \p C.
bool isDeviceRange(const Call &C, const ParmVarDecl &Param);

} // namespace gpulambda
