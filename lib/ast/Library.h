// What the model knows about a GPU library. lib/libraries describes each.
#pragma once

#include "ast/Syntax.h"

namespace gpulambda {

class Program;

/// How an entry point holds the callable that it is given.
enum class Mutability : uint8_t { Unknown, Mutable, Const };

/// A macro that annotates under CUDA, and says nothing in other builds.
struct AnnotationMacro {
  StringRef Name;
  bool Host = true;
  bool Device = true;
  /// It also holds the captures, as in "[=] __host__ __device__".
  bool StartsLambda = false;
};

struct Library {
  StringRef Name;
  /// The outermost namespace of its declarations.
  StringRef Namespace;
  /// Whether a call starts device code. Asked where its kernels cannot be seen.
  bool (*IsLaunch)(const Call &, const Program &) = nullptr;
  /// The callables whose return type a call asks for on the host, with a trait
  /// that asserts. Asked where its bodies cannot be seen.
  SmallVector<const Expr *, 2> (*QueriedArgs)(const Call &,
                                              const Program &) = nullptr;
  Mutability (*MutabilityIn)(const FunctionDecl &) = nullptr;
  bool IsCompiledByNvcc = true;
  /// The first is the one that fixes put on a function.
  ArrayRef<AnnotationMacro> Macros;
  /// Whether a launch runs this member of its callable on the device, as it
  /// does the call operator.
  bool (*RunsMember)(const Call &, const CXXMethodDecl &) = nullptr;
  /// Whether a build for a GPU lacks a device version of one of its functions.
  /// Asked where annotations cannot be seen.
  bool (*IsHostOnly)(const FunctionDecl &) = nullptr;
};

ArrayRef<const Library *> knownLibraries();

/// The library that declares \p D, if it is a known one.
const Library *libraryOf(const Decl &D);

} // namespace gpulambda
