// What calls of libraries do, as the facts that the project's code gives too.
// Each gives the call's result if it has a model for the call.
#pragma once

#include "analysis/lowering/FunctionLowering.h"

namespace gpulambda {

/// Has a model for all library code, and for what the options describe.
std::optional<Register> lowerByModel(FunctionLowering &In,
                                     const LoweredCall &C);

/// The C library and the runtimes of CUDA and SYCL.
std::optional<Register> lowerRuntimeCall(FunctionLowering &In,
                                         const LoweredCall &C);
/// Containers, smart pointers and iterators: each is a pointer, at its start.
std::optional<Register> lowerHandleCall(FunctionLowering &In,
                                        const LoweredCall &C);
/// std::function, and threads.
std::optional<Register> lowerCallableCall(FunctionLowering &In,
                                          const LoweredCall &C);
/// Launches, and the algorithms that use ranges or run callables.
std::optional<Register> lowerAlgorithm(FunctionLowering &In,
                                       const LoweredCall &C);

/// \p E, of that \p Value, as the argument of a call that a finding may name.
flow::Argument handOn(FunctionLowering &In, const Expr &E, Register Value);
/// The value of \p Arg, a scalar or a handle, even if it is passed by
/// reference.
Register scalarOf(FunctionLowering &In, const Expr &Arg, Register Lowered);
/// \p Arg as a parameter or a member of \p Type gets it.
Register convert(FunctionLowering &In, const Expr &Arg, Register Lowered,
                 QualType Type);
/// Puts \p Callable into the std::function at \p Address.
void storeCallable(FunctionLowering &In, const CXXRecordDecl &Function,
                   Register Address, const Expr &Callable, Register Value);
/// Runs the callable that is the first argument of \p C on the others.
void startThread(FunctionLowering &In, const LoweredCall &C);
/// Gives \p Pointer as the result of \p C, which may be a handle.
Register givePointer(FunctionLowering &In, const LoweredCall &C,
                     Register Pointer);
/// Makes an object of \p Type at \p Address from the arguments of \p C.
void constructFrom(FunctionLowering &In, const LoweredCall &C, QualType Type,
                   Register Address);

// Kokkos views. The memory that a view stands for is at its start.

std::optional<Register> lowerViewIndexing(FunctionLowering &In, const Call &C);
/// If the type that is written for the view \p E names a space, notes that.
void labelView(FunctionLowering &In, const Expr &E, Register Address);
/// The flags of a fact at \p Site, which a build for a GPU may not reach.
uint8_t doubtsAboutBackEnd(FunctionLowering &In, const Expr &Site,
                           const FunctionDecl *Callee = nullptr);
/// The side that runs the callable of a Kokkos pattern, if all callers agree.
std::optional<Side> sideOfPattern(FunctionLowering &In, const Call &Pattern);

} // namespace gpulambda
