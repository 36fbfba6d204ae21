// Which calls of a library start device code.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// What the description of a built-in library cannot say. Each may be null.
struct LibraryRules {
  StringRef Namespace;
  /// Whether a function is a launcher, in the place of the list of them.
  bool (*IsLauncher)(const FunctionDecl &) = nullptr;
  /// Whether a call starts device code, which its arguments decide.
  bool (*IsLaunch)(const Call &, const Program &) = nullptr;
  /// The callables whose return type a call asks for on the host, with a trait
  /// that asserts. Asked where its bodies cannot be seen.
  SmallVector<const Expr *, 2> (*QueriedArgs)(const Call &,
                                              const Program &) = nullptr;
  /// Whether a launch runs this member of its callable on the device, as it
  /// does the call operator.
  bool (*RunsMember)(const Call &, const CXXMethodDecl &) = nullptr;
};

extern const LibraryRules CubRules, KokkosRules, RajaRules, ThrustRules;

const LibraryRules &rulesFor(const FunctionDecl &F);

/// The description by which \p F is a launcher, if any.
const Description *asLauncher(const FunctionDecl &F, const Program &P);

/// Whether the project has said that \p F is one, whatever its body does.
bool isOwnLauncher(const FunctionDecl &F, const Program &P);

/// Whether \p C, of a library, starts device code. Asked where its kernels
/// cannot be seen.
bool isLibraryLaunch(const Call &C, const Program &P);

/// Whether \p Arg is a host callable, in a call that only another argument
/// shows to be a launch.
bool staysOnHost(const Expr &Arg, const Call &C, const Program &P);

} // namespace gpulambda
