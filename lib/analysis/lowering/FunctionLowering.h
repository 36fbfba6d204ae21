// Lowers one function. An expression gives a register: the address of a glvalue
// or of an aggregate, and otherwise the value.
#pragma once

#include "analysis/ThreadIndices.h"
#include "analysis/lowering/FactBuilder.h"
#include "analysis/lowering/Slice.h"

namespace clang {
class CFG;
class CFGBlock;
class CFGElement;
} // namespace clang

namespace gpulambda {

/// Adds the body of a function, or the initialiser of a variable, to the unit.
void lowerDefinition(const ValueDecl &D, flow::SymbolId Symbol,
                     UnitBuilder &Unit);

/// A call whose operands are lowered.
struct LoweredCall : Call {
  /// The object of a method or a constructor.
  Register This = None;
  SmallVector<Register, 4> Values;
  /// Where an aggregate result goes.
  Register Result = None;
};

class FunctionLowering : public FactBuilder {
public:
  using FactBuilder::FactBuilder;

  // Statements.cpp
  void lowerFunction(const FunctionDecl &Definition, flow::SymbolId Symbol);
  void lowerInitialiser(const VarDecl &Var, flow::SymbolId Symbol);
  /// Null in the initialiser of a variable.
  const FunctionDecl *owner() const { return Owner; }
  /// Whether no error, #if or template argument leaves out code of the owner.
  bool isWhollySeen();
  bool isHostOnly() const;

  // Expressions.cpp
  /// An aggregate prvalue is made at \p Into, or else in a temporary.
  Register lower(const Expr *E, Register Into = None);
  Register addressOf(const VarDecl &Var, const Expr &Use);
  /// Notes that the object \p LValue, at \p Address, is read or written.
  void touch(Register Address, const Expr &LValue, flow::FactFlags Flags = 0);
  /// The same for what the pointer \p Pointer, of that \p Value, leads to.
  void touchThrough(Register Value, const Expr &Pointer,
                    flow::FactFlags Flags = 0);

  /// Nothing keeps \p Value, so it is not out of sight if no fact uses it.
  void discard(Register Value) { Body.Discarded.push_back(Value); }
  /// From here on each access to the local at \p Address is noted.
  void watch(Register Address);

  // Operators.cpp

  /// An unknown number, which differs between threads if an operand does.
  Register derivedFrom(Register One, Register Other);

  // Reaches.cpp
  /// \p Index is empty if it is not known which it is.
  Register lowerThreadIndex(std::optional<ThreadIndex> Index);

  // Lifetimes.cpp
  /// Runs the destructor of the object at \p Address.
  void destroy(Register Address, QualType Type, SourceLocation Loc,
               StringRef Name = "");
  /// Their destructors are not followed, and may wait for the device.
  void destroyElements(QualType Element);
  /// As "delete" does.
  void dispose(Register Pointer, QualType Type, SiteId Site,
               flow::FactFlags Flags = 0);

  // Variables.cpp
  /// The site for a load of the pointer \p LValue.
  SiteId siteOfLoad(const Expr &LValue, Role Otherwise = Role::Plain);

  // Calls.cpp
  flow::Argument argument(const Expr &E, Register Value, QualType Parameter);
  /// Lets unseen code have the operands of \p C, and gives an unknown result.
  Register callUnseen(const LoweredCall &C);
  /// Notes that a library uses what the pointers among the
  /// arguments lead to.
  void lendBuffers(const LoweredCall &C);
  /// Notes that library code without a model may wait, and use any buffer.
  void runUnseen(const LoweredCall &C, ArrayRef<const Expr *> Except = {});
  /// Calls or launches \p F with \p This and \p Given, whatever it returns.
  void invoke(Op Kind, const FunctionDecl &F, flow::Argument This,
              ArrayRef<flow::Argument> Given, SiteId Site,
              flow::FactFlags Flags = 0);
  SiteId siteOfCall(const Call &C);

private:
  // Statements.cpp
  void bindParameters();
  void lowerBlock(const CFGBlock &Block);
  void lowerElement(const CFGElement &Element);
  void lowerStatement(const Stmt &S);
  void lowerDeclaration(const VarDecl &Var);
  void lowerMemberInitialiser(const CXXCtorInitializer &Init);
  void installTables();
  void addEdges(const CFGBlock &Block, ArrayRef<uint32_t> Positions);
  Register matches(Register Value, const CaseStmt &Case);
  flow::FactFlags doubtsAbout(const Stmt &S);
  void finish(flow::Function F);

  // Errors.cpp
  /// Null if the owner's control flow is not known.
  std::unique_ptr<CFG> buildGraph();
  void lowerBrokenText(const RecoveryExpr &Failed);

  // Lifetimes.cpp
  Register lowerNew(const CXXNewExpr &New);
  void lowerDelete(const CXXDeleteExpr &Delete);
  void lowerDestructor(const CFGElement &Element);
  void addTemporary(Register Address, const Expr &E);
  void endFullExpression();
  void endArguments(const LoweredCall &C, bool IsModelled);

  // Expressions.cpp
  Register lowerAnew(const Expr &E, Register Into);
  Register lowerAggregate(const Expr &E, Register Into);
  Register lowerCast(const CastExpr &Cast, Register Into);
  Register convertPointer(const CastExpr &Cast, Register Value);
  Register lowerChoice(const AbstractConditionalOperator &E, Register Into);
  Register lowerList(const InitListExpr &List, Register Into);
  Register lowerUnknown(const Expr &E, Register Into);
  Register branchValue(const Expr *E);
  Register truthOf(const Expr *Condition);
  Register nonZero(Register Value, QualType Type);
  Register read(const Expr &LValue, Register Address,
                flow::FactFlags Flags = flow::Reads);
  std::optional<Register> lowerConstantRead(const CastExpr &Cast);
  void initialise(Register Address, QualType Type, const Expr *Init);
  Register temporary(const Expr &E);

  // Operators.cpp
  Register resultOfWrite(const Expr &Write, Register Address, Register Into);
  Register lowerUnary(const UnaryOperator &E);
  Register lowerBinary(const BinaryOperator &E, Register Into);
  Register lowerAssignment(const BinaryOperator &E);
  /// Of a floating-point constant or parameter it is followed only whether it
  /// is zero, as a weight of 0 often turns a term off. May be None.
  Register truthOfFloat(const Expr &Number);
  Register lowerComparison(const BinaryOperator &E, Register Left,
                           Register Right);
  void advance(const Expr &LValue, Register Address, Register By = None);

  // Reaches.cpp
  void noteReach(const Expr &LValue, SiteId Site, flow::FactFlags Flags);

  // MemberSizes.cpp
  void assumeSize(const Expr &Pointer, Register Value);

  // Variables.cpp
  Register lowerName(const DeclRefExpr &Name);
  Register lowerMember(const MemberExpr &Member);
  Register lowerThis(const Expr &Use);
  Register lowerLambda(const LambdaExpr &Lambda, Register Into);
  Register slotOf(const VarDecl &Var);

  // Members.cpp
  /// Notes that \p Member, unless it is 0, is written by the present statement.
  /// An \p Address of None stands for any value.
  void publish(flow::Key Member, Register Address, Register Before = None);
  void publishInitial(const ValueDecl &D, Register Address, const Expr *Value);
  void publishUse(Register Address, const Expr &Use);
  void publishWrites();

  // Calls.cpp
  Register lowerCall(const Call &Written, Register Into);
  Register lowerIndirectCall(const CallExpr &C, Register Into);
  std::optional<Register> lowerTrivial(const LoweredCall &C);
  void lendElements(const LoweredCall &C, ArrayRef<flow::Argument> Given);
  Register callProject(const LoweredCall &C);

  const FunctionDecl *Owner = nullptr;
  /// The object of a method, and where an aggregate is returned.
  Register This = None, ResultSlot = None;
  /// The aggregate whose default member initialisers are being lowered.
  Register Initialised = None;
  llvm::DenseMap<const ValueDecl *, Register> Slots, FloatParameters;
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
  FieldDecl *ThisCapture = nullptr;
  /// The expressions that the CFG evaluates on their own, and their results.
  llvm::DenseSet<const Stmt *> Elements;
  llvm::DenseMap<const Expr *, Register> Results, Truths;
  /// The array of each subscript.
  llvm::DenseMap<const Expr *, Register> Subscripted;
  /// Whether that loop may write that array.
  llvm::DenseMap<std::pair<const Decl *, const Stmt *>, bool> Recurrences;
  struct Temporary {
    Register Address;
    const Expr *Value;
    size_t Block;
  };
  /// Those that die with the present full expression.
  SmallVector<Temporary> Temporaries;
  /// The Publish facts that follow the present statement.
  SmallVector<flow::Fact, 2> Unpublished;
  llvm::DenseSet<Register> Watched;
  /// From here on the device pass may have gone another way.
  SourceLocation PassesPart;
  /// It may run on either side, or not at all.
  bool IsInDoubt = false;
  std::optional<bool> IsWhollySeen;
  bool RunsOnDevice = false;
  /// The same, or a build for a GPU may make it so.
  bool MayRunOnDevice = false;
  FunctionBody Body;
};

} // namespace gpulambda
