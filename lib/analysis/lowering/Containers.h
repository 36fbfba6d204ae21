// The size of a vector, and the death of the memory that a handle owns.
#pragma once

#include "analysis/lowering/LibraryModels.h"

namespace gpulambda {

/// The size of an element, if \p Class is a vector whose size is followed.
uint32_t unitOf(FunctionLowering &In, const CXXRecordDecl &Class);

/// The number of elements at \p Elements, which are those of a \p Class.
Register countOf(FunctionLowering &In, const CXXRecordDecl &Class,
                 Register Elements);

/// \p Pointer, the value of a pointer or an owner, as \p Owner holds it: that
/// may be by a base class.
Register ownedAs(FunctionLowering &In, const CXXRecordDecl &Owner,
                 const Expr &Given, Register Pointer);

/// Gives the vector at \p Address \p Count elements, and returns them. With \p
/// Growth, the site of the call, they may move.
Register resize(FunctionLowering &In, const CXXRecordDecl &Class,
                Register Address, Register Elements, Register Count,
                SiteId Growth);

} // namespace gpulambda
