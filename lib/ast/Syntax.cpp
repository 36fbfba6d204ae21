#include "ast/Syntax.h"
#include "descriptions/Description.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

namespace gpulambda {

static bool isDecided(const IfStmt &If) {
  const auto *Condition = dyn_cast_or_null<ConstantExpr>(If.getCond());
  return If.isConstexpr() && Condition && Condition->hasAPValueResult();
}

static const Stmt *takenBranch(const IfStmt &If) {
  return cast<ConstantExpr>(If.getCond())->getResultAsAPSInt().isZero()
             ? If.getElse()
             : If.getThen();
}

static void walk(const Stmt *Root, Lambdas Mode, bool EvaluatedOnly,
                 StmtVisitor Visit) {
  // Not recursive: a long chain of operators is deeper than the stack.
  SmallVector<const Stmt *, 32> Pending = {Root};
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (!S || (EvaluatedOnly && hasUnevaluatedOperands(*S)))
      continue;
    Visit(*S);
    const size_t First = Pending.size();
    const auto *Lambda = dyn_cast<LambdaExpr>(S);
    if (Lambda && Mode == Lambdas::Skip)
      append_range(Pending, Lambda->capture_inits());
    else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(S))
      Pending.push_back(Default->getExpr());
    else if (const auto *Region = dyn_cast<CapturedStmt>(S))
      Pending.push_back(Region->getCapturedStmt());
    else if (const auto *If = dyn_cast<IfStmt>(S);
             EvaluatedOnly && If && isDecided(*If))
      append_range(Pending,
                   ArrayRef<const Stmt *>{If->getInit(), takenBranch(*If)});
    else
      append_range(Pending, S->children());
    std::reverse(Pending.begin() + First, Pending.end());
  }
}

static void walk(const FunctionDecl &F, Lambdas Mode, bool EvaluatedOnly,
                 StmtVisitor Visit) {
  const FunctionDecl *Definition = nullptr;
  const Stmt *Body = F.getBody(Definition);
  if (const auto *Constructor =
          dyn_cast_or_null<CXXConstructorDecl>(Definition))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      walk(Init->getInit(), Mode, EvaluatedOnly, Visit);
  walk(Body, Mode, EvaluatedOnly, Visit);
}

void forEachStmt(const Stmt *Root, Lambdas Mode, StmtVisitor Visit) {
  walk(Root, Mode, false, Visit);
}

void forEachStmt(const FunctionDecl &F, Lambdas Mode, StmtVisitor Visit) {
  walk(F, Mode, false, Visit);
}

void forEachEvaluatedStmt(const Stmt *Root, Lambdas Mode, StmtVisitor Visit) {
  walk(Root, Mode, true, Visit);
}

void forEachEvaluatedStmt(const FunctionDecl &F, Lambdas Mode,
                          StmtVisitor Visit) {
  walk(F, Mode, true, Visit);
}

bool containsStmt(const Stmt *Root, Lambdas Mode, StmtPredicate Wanted) {
  bool Found = false;
  forEachStmt(Root, Mode, [&](const Stmt &S) { Found = Found || Wanted(S); });
  return Found;
}

bool containsStmt(const FunctionDecl &F, Lambdas Mode, StmtPredicate Wanted) {
  bool Found = false;
  forEachStmt(F, Mode, [&](const Stmt &S) { Found = Found || Wanted(S); });
  return Found;
}

std::optional<Call> asCall(const Stmt &S) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S))
    return Call{Construct,
                Construct->getConstructor(),
                nullptr,
                {Construct->arg_begin(), Construct->arg_end()}};
  const auto *E = dyn_cast<CallExpr>(&S);
  if (!E || !E->getDirectCallee())
    return std::nullopt;
  Call Result{E, E->getDirectCallee(), nullptr, {E->arg_begin(), E->arg_end()}};
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(E)) {
    Result.Object = Member->getImplicitObjectArgument();
  } else if (isa<CXXOperatorCallExpr>(E) && isa<CXXMethodDecl>(Result.Callee)) {
    Result.Object = Result.Args.front();
    Result.Args.erase(Result.Args.begin());
  }
  return Result;
}

bool namesItsClass(const Call &C) {
  const auto *Written = dyn_cast<CallExpr>(C.Site);
  const auto *Member =
      Written ? dyn_cast<MemberExpr>(Written->getCallee()->IgnoreParens())
              : nullptr;
  return Member && Member->hasQualifier();
}

const CXXMethodDecl *dispatchedMethod(const Call &C) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  return Method && Method->isVirtual() && C.Object && !namesItsClass(C) &&
                 !Method->getDevirtualizedMethod(C.Object,
                                                 /*IsAppleKext=*/false)
             ? Method
             : nullptr;
}

bool LooseCall::isOf(StringRef Namespace, StringRef Name) const {
  return llvm::any_of(Candidates, [&](const FunctionDecl *F) {
    return isNamed(F, Namespace, Name);
  });
}

std::optional<LooseCall> asLooseCall(const Stmt &S) {
  if (std::optional<Call> Known = asCall(S)) {
    llvm::erase_if(Known->Args, llvm::IsaPred<CXXDefaultArgExpr>);
    return LooseCall{{Known->Callee}, Known->Args};
  }
  LooseCall Result;
  const Expr *Callee = nullptr;
  if (const auto *C = dyn_cast<CallExpr>(&S)) {
    Callee = C->getCallee();
    append_range(Result.Args, C->arguments());
  } else if (const auto *Recovery = dyn_cast<RecoveryExpr>(&S);
             Recovery && !Recovery->subExpressions().empty()) {
    Callee = Recovery->subExpressions().front();
    append_range(Result.Args, Recovery->subExpressions().drop_front());
  } else {
    return std::nullopt;
  }
  Callee = Callee->IgnoreParenImpCasts();
  SmallVector<const NamedDecl *> Named;
  if (const auto *Lookup = dyn_cast<OverloadExpr>(Callee))
    append_range(Named, Lookup->decls());
  else if (const ValueDecl *Only = namedBy(*Callee))
    Named.push_back(Only);
  for (const NamedDecl *D : Named)
    if (const FunctionDecl *F = D->getUnderlyingDecl()->getAsFunction();
        F && F->getMinRequiredArguments() <= Result.Args.size())
      Result.Candidates.push_back(F);
  return Result.Candidates.empty() ? std::nullopt : std::optional(Result);
}

static const Expr *copiedOperand(const Expr &E) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E))
    return Construct->getConstructor()->isCopyOrMoveConstructor()
               ? Construct->getArg(0)
               : nullptr;
  const auto *C = dyn_cast<CallExpr>(&E);
  if (!C || C->getNumArgs() != 1)
    return nullptr;
  const NamedDecl *Callee = C->getDirectCallee();
  if (const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(C->getCallee());
      Lookup && Lookup->getNumDecls())
    Callee = *Lookup->decls_begin();
  return llvm::is_contained({"move", "forward"}, nameOf(Callee)) &&
                 llvm::is_contained({"std", "cuda"}, topNamespaceOf(Callee))
             ? C->getArg(0)
             : nullptr;
}

const Expr *stripCopies(const Expr *E) {
  for (const Expr *Before = nullptr; E && E != Before;) {
    Before = E;
    E = E->IgnoreImplicit()->IgnoreParens();
    if (const Expr *Operand = copiedOperand(*E))
      E = Operand;
  }
  return E;
}

const VarDecl *asVariable(const Stmt &S) {
  const auto *Ref = dyn_cast<DeclRefExpr>(&S);
  return Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
}

const ValueDecl *namedBy(const Stmt &S) {
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return Member->getMemberDecl();
  const auto *Ref = dyn_cast<DeclRefExpr>(&S);
  return Ref ? Ref->getDecl() : nullptr;
}

const VarDecl *namedVariable(const Expr *E) {
  return E ? asVariable(*stripCopies(E)) : nullptr;
}

const DeclaratorDecl *namedObject(const Expr *E) {
  if (const auto *Member = dyn_cast<MemberExpr>(stripCopies(E)))
    return dyn_cast<DeclaratorDecl>(Member->getMemberDecl());
  return namedVariable(E);
}

bool isWrittenAsZero(const Expr &E, const ASTContext &Context) {
  const Expr &Bare = *E.IgnoreParenCasts();
  bool IsNonZero = true;
  return isa<IntegerLiteral, FloatingLiteral>(Bare) &&
         Bare.EvaluateAsBooleanCondition(IsNonZero, Context) && !IsNonZero;
}

bool isReadingCast(const Stmt *User) {
  const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(User);
  return Cast && (Cast->getCastKind() == CK_LValueToRValue ||
                  Cast->getType().isConstQualified());
}

const Expr *addressedBy(const Expr &E) {
  const auto *Address = dyn_cast<UnaryOperator>(E.IgnoreParenCasts());
  return Address && Address->getOpcode() == UO_AddrOf
             ? Address->getSubExpr()->IgnoreParens()
             : nullptr;
}

bool isDereference(const Stmt *S) {
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(S);
  return Unary && Unary->getOpcode() == UO_Deref;
}

std::optional<PointerSum> asPointerSum(const Expr &Pointer) {
  if (const auto *Element =
          dyn_cast_or_null<ArraySubscriptExpr>(addressedBy(Pointer)))
    return {{Element->getBase(), Element->getIdx(), Element->getType()}};
  const auto *Sum = dyn_cast<BinaryOperator>(Pointer.IgnoreParenCasts());
  if (Sum && Sum->getOpcode() == BO_Add &&
      Sum->getLHS()->getType()->isPointerType())
    return {{Sum->getLHS(), Sum->getRHS(), Sum->getType()->getPointeeType()}};
  return std::nullopt;
}

const FunctionDecl *addressedFunction(const Expr *E) {
  if (const auto *Address = dyn_cast_or_null<UnaryOperator>(E))
    E = Address->getSubExpr()->IgnoreParens();
  const auto *Ref = dyn_cast_or_null<DeclRefExpr>(E);
  return Ref ? dyn_cast<FunctionDecl>(Ref->getDecl()) : nullptr;
}

std::optional<int64_t> constantValueOf(const Expr &E,
                                       const ASTContext &Context) {
  Expr::EvalResult Result;
  if (E.isValueDependent() || E.getType().isNull() ||
      !E.getType()->isIntegralOrEnumerationType() ||
      !E.EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

const FunctionDecl &writtenForm(const FunctionDecl &F) {
  const FunctionDecl *Form = &F;
  // A lambda in a template takes two steps if it is generic.
  for (const FunctionDecl *Pattern = nullptr;
       (Pattern = Form->getTemplateInstantiationPattern()) && Pattern != Form;)
    Form = Pattern;
  return Form->getDefinition() ? *Form->getDefinition() : *Form;
}

const FunctionDecl *enclosingFunction(const Decl &D) {
  const DeclContext *Scope = D.getParentFunctionOrMethod();
  // An OpenMP region is a scope of its own.
  while (isa_and_nonnull<CapturedDecl>(Scope))
    Scope = Scope->getParent();
  return dyn_cast_or_null<FunctionDecl>(Scope);
}

bool isCopiedBy(const LambdaExpr &Lambda, const VarDecl &Var) {
  for (const LambdaCapture &Capture : Lambda.explicit_captures())
    if (Capture.capturesVariable() && Capture.getCapturedVar() == &Var)
      return Capture.getCaptureKind() == LCK_ByCopy;
  return Lambda.getCaptureDefault() == LCD_ByCopy && Var.hasLocalStorage() &&
         !Lambda.getCallOperator()->Encloses(Var.getDeclContext());
}

StringRef nameOf(const NamedDecl *D) {
  if (!D || !D->getIdentifier())
    return "";
  // With a default stream for each thread, macros rename the runtime's calls.
  const StringRef Name = D->getName();
  if (!isa<FunctionDecl>(D) ||
      !(Name.starts_with("cu") || Name.starts_with("hip")))
    return Name;
  const auto [Plain, Suffix] = Name.rsplit('_');
  return llvm::is_contained({"ptds", "ptsz", "spt"}, Suffix) ? Plain : Name;
}

StringRef topNamespaceOf(const Decl *D) {
  const NamespaceDecl *Top = nullptr, *Second = nullptr;
  for (const DeclContext *C = D ? D->getDeclContext() : nullptr; C;
       C = C->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(C))
      Second = std::exchange(Top, Namespace);
  const StringRef Name = nameOf(Top);
  if (Name.empty() || Name == "std")
    return Name;
  if (const Description *Known = builtInFor(Name))
    return Known->Namespaces.front();
  const Description *Wrapped = builtInFor(nameOf(Second));
  return Wrapped && !Wrapped->SharesNamespace &&
                 isInSystemHeader(*Second->getFirstDecl())
             ? StringRef(Wrapped->Namespaces.front())
             : Name;
}

bool isNamed(const NamedDecl *D, StringRef Namespace, StringRef Name) {
  return nameOf(D) == Name && topNamespaceOf(D) == Namespace;
}

const DeclContext *findNamespace(StringRef Path, const ASTContext &Context) {
  const DeclContext *Scope = Context.getTranslationUnitDecl();
  for (const StringRef Name : llvm::split(Path, "::"))
    if (Scope)
      Scope =
          Scope->lookup(&Context.Idents.get(Name)).find_first<NamespaceDecl>();
  return Scope;
}

std::string displayName(const NamedDecl &D) {
  if (isLambdaCallOperator(dyn_cast<DeclContext>(&D)))
    return "lambda";
  const NamedDecl *Named = &D;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Named))
    Named = Constructor->getParent();
  std::string Name =
      Named->getIdentifier() ? nameOf(Named).str() : Named->getNameAsString();
  for (const DeclContext *C = Named->getDeclContext();
       C && !C->isFunctionOrMethod(); C = C->getParent())
    if (const StringRef Scope = nameOf(dyn_cast<NamedDecl>(C));
        !Scope.empty() && !C->isInlineNamespace())
      Name.insert(0, (Scope + "::").str());
  return Name;
}

SmallVector<const FunctionDecl *, 2>
callOperatorsOf(const CXXRecordDecl &Class) {
  SmallVector<const FunctionDecl *, 2> Operators;
  if (!Class.hasDefinition())
    return Operators;
  for (const NamedDecl *D : Class.getDefinition()->lookup(
           Class.getASTContext().DeclarationNames.getCXXOperatorName(OO_Call)))
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D))
      append_range(Operators, Template->specializations());
    else if (const auto *F = dyn_cast<FunctionDecl>(D))
      Operators.push_back(F);
  return Operators;
}

} // namespace gpulambda
