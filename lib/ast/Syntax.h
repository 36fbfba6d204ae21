// Small questions about statements and declarations.
#pragma once

#include "support/SystemHeaders.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

namespace gpulambda {

using namespace clang; // NOLINT(google-build-using-namespace)

/// Whether a walk enters the bodies of lambdas, which are functions of their
/// own. It always enters the initialisers of their captures.
enum class Lambdas : uint8_t { Skip, Enter };

using StmtVisitor = llvm::function_ref<void(const Stmt &)>;

/// Visits parents before their children.
void forEachStmt(const Stmt *Root, Lambdas Mode, StmtVisitor Visit);
/// Includes a constructor's initialisers.
void forEachStmt(const FunctionDecl &F, Lambdas Mode, StmtVisitor Visit);

/// As forEachStmt, without operands that never run, such as that of sizeof,
/// or the branch that an "if constexpr" discards.
void forEachEvaluatedStmt(const Stmt *Root, Lambdas Mode, StmtVisitor Visit);
void forEachEvaluatedStmt(const FunctionDecl &F, Lambdas Mode,
                          StmtVisitor Visit);

using StmtPredicate = llvm::function_ref<bool(const Stmt &)>;

/// Whether forEachStmt meets one that is \p Wanted.
bool containsStmt(const Stmt *Root, Lambdas Mode, StmtPredicate Wanted);
bool containsStmt(const FunctionDecl &F, Lambdas Mode, StmtPredicate Wanted);

/// Whether the operands of \p S never run.
inline bool hasUnevaluatedOperands(const Stmt &S) {
  return isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr>(S);
}

/// A call of a function, method, operator or constructor, in one shape.
struct Call {
  const Expr *Site = nullptr;
  const FunctionDecl *Callee = nullptr;
  /// What a method is called on.
  const Expr *Object = nullptr;
  /// In the order of the parameters.
  SmallVector<const Expr *, 4> Args;
};

/// Empty unless \p S calls a function that is known.
std::optional<Call> asCall(const Stmt &S);

/// Whether \p C names its method's class, and so is not virtual.
bool namesItsClass(const Call &C);

/// The virtual method that \p C looks up in its object's table, if it does.
const CXXMethodDecl *dispatchedMethod(const Call &C);

/// A call that may be unresolved, because it is dependent or has an error.
struct LooseCall {
  /// The function, or each that the name may mean.
  SmallVector<const FunctionDecl *, 2> Candidates;
  /// Those that are written.
  SmallVector<const Expr *, 4> Args;

  bool isOf(StringRef Namespace, StringRef Name) const;
};

std::optional<LooseCall> asLooseCall(const Stmt &S);

/// \p E without parentheses, implicit nodes, copies, std::move and
/// std::forward.
const Expr *stripCopies(const Expr *E);

/// The variable that \p S itself names. A walk meets each use once in this way.
const VarDecl *asVariable(const Stmt &S);

/// The same for any name, a member's too.
const ValueDecl *namedBy(const Stmt &S);

/// The variable that \p E names, if it does.
const VarDecl *namedVariable(const Expr *E);

/// The variable or the member that \p E names, if it does.
const DeclaratorDecl *namedObject(const Expr *E);

/// Whether \p User is an implicit cast that loads its operand or makes it
/// const.
bool isReadingCast(const Stmt *User);

/// Whether \p E is a literal 0 or 0.0.
bool isWrittenAsZero(const Expr &E, const ASTContext &Context);

/// The x of "&x", within any parentheses and casts; null if \p E is not that.
const Expr *addressedBy(const Expr &E);
/// Whether \p S is "*p"; it may be null.
bool isDereference(const Stmt *S);

/// "Base + Offset", or "&Base[Offset]".
struct PointerSum {
  const Expr *Base, *Offset;
  QualType Element;
};

/// Looks through parentheses and casts.
std::optional<PointerSum> asPointerSum(const Expr &Pointer);

/// The function that \p E names or takes the address of, if it does.
const FunctionDecl *addressedFunction(const Expr *E);

/// The value of \p E, if it is a constant of an integer or an enum.
std::optional<int64_t> constantValueOf(const Expr &E,
                                       const ASTContext &Context);

/// The definition of \p F as it was written: its template, or itself.
const FunctionDecl &writtenForm(const FunctionDecl &F);

/// The innermost function or lambda around \p D.
const FunctionDecl *enclosingFunction(const Decl &D);

/// Whether \p Lambda captures \p Var by value, given that it uses it.
bool isCopiedBy(const LambdaExpr &Lambda, const VarDecl &Var);

/// The name of \p D; empty for an operator, a constructor or the unnamed.
StringRef nameOf(const NamedDecl *D);

/// The outermost named namespace around \p D. For a known library it is the
/// usual one, also if that has another name or lies in a further one.
StringRef topNamespaceOf(const Decl *D);

/// Whether \p D has this name, anywhere below that outermost namespace.
bool isNamed(const NamedDecl *D, StringRef Namespace, StringRef Name);

/// The namespace with a \p Path such as "a::b"; null if there is none.
const DeclContext *findNamespace(StringRef Path, const ASTContext &Context);

/// The name by which a message refers to \p D, without template arguments.
std::string displayName(const NamedDecl &D);

/// The call operators that \p Class declares; for a template, its instances.
SmallVector<const FunctionDecl *, 2>
callOperatorsOf(const CXXRecordDecl &Class);

} // namespace gpulambda
