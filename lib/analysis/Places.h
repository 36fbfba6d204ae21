// Where a value lives. Expressions are evaluated on demand, in the frame of one
// call; whatever has more than one possible source is unknown.
#pragma once

#include "ast/Program.h"
#include "libraries/Allocations.h"
#include <deque>

namespace gpulambda {

struct CallFrame;

/// An expression that has not been evaluated yet.
struct Value {
  const Expr *E = nullptr;
  const CallFrame *In = nullptr;
  explicit operator bool() const { return E; }
};

/// Where on the host an object is.
enum class Storage : uint8_t {
  None,
  Stack,
  Temporary,
  Global,
  StringLiteral,
  New,
  Heap,
  Container,
};

/// As a message names it, such as "the stack".
StringRef describe(Storage Kind);

/// An object in memory.
struct Place {
  Memory Where = Memory::Unknown;
  Storage Kind = Storage::None;
  SourceLocation Origin;
  /// What it holds, if that is known.
  Value Content;
  /// The variable that it is, or is a copy of.
  const VarDecl *Variable = nullptr;
  /// The reference that led here: a member, a capture or a kernel's parameter.
  const ValueDecl *Reference = nullptr;
  /// The lambda whose captured "this" led here.
  const LambdaExpr *ThisCapturer = nullptr;
  /// The member that held the pointer that led here.
  const FieldDecl *Holder = nullptr;
  bool IsThroughPointer = false;
};

struct CallFrame {
  const FunctionDecl *Function = nullptr;
  /// Null if the callers are not known.
  const CallFrame *Caller = nullptr;
  Call Made;
  Place This{Memory::Unbound};
  bool IsOnDevice = false;
};

/// Contents.cpp has what variables and fields hold, and CallFrames.cpp the
/// frames.
class Places {
public:
  explicit Places(const Program &P) : P(P) {}

  /// The object that \p V is.
  Place placeOf(Value V);
  /// The object that the pointer or iterator \p V points to.
  Place targetOf(Value V);
  /// The expression that makes the value of \p V, past copies and variables.
  Value sourceOf(Value V);

  const CallFrame &enter(const Call &C, const CallFrame &Caller);
  /// A frame of a callable that a library calls on its copy of \p Object.
  const CallFrame &enterCallable(const FunctionDecl &Operator, Value Object,
                                 const CallFrame &Caller);
  /// A frame of host code whose arguments are not known.
  const CallFrame &unboundFrame(const FunctionDecl *F);
  /// The frames in which \p Site may run: one for each chain of callers.
  SmallVector<const CallFrame *> framesOf(const CallSite &Site,
                                          unsigned Depth = 0);

private:
  Place placeOfVariable(const VarDecl &Var, const CallFrame &In);
  Place placeOfCapture(const VarDecl &Var, const CallFrame &In);
  Place placeOfThis(const CallFrame &In);
  Place placeOfConstructed(const CXXConstructExpr &Construct,
                           const CallFrame &In);
  Place placeOfField(const Place &Object, const FieldDecl &Field);
  Place resultOf(const Call &C, const CallFrame &In, bool IsReference);
  Value returnedBy(const Call &C, const CallFrame &In);
  Value contentOf(const VarDecl &Var, Value Initial, const CallFrame &In);
  Value contentOf(const Place &Object, const FieldDecl &Field);
  Value initialContentOf(const Place &Object, const FieldDecl &Field);
  std::pair<const LambdaExpr *, const CallFrame *>
  closureOf(const CallFrame &In);
  bool maySelectSide(const FunctionDecl &F);

  const Program &P;
  std::deque<CallFrame> Frames;
  llvm::DenseMap<const FunctionDecl *, const CallFrame *> UnboundFrames;
  llvm::DenseMap<const FunctionDecl *, bool> SelectsSide;
  unsigned Nesting = 0;
};

} // namespace gpulambda
