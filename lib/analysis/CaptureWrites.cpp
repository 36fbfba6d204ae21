#include "analysis/CaptureWrites.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"
#include "ast/Types.h"
#include "support/Compat.h"
#include "clang/Lex/Lexer.h"

namespace gpulambda {

static bool isWriting(tok::TokenKind Kind) {
  return llvm::is_contained({tok::equal, tok::plusequal, tok::minusequal,
                             tok::starequal, tok::slashequal, tok::percentequal,
                             tok::ampequal, tok::pipeequal, tok::caretequal,
                             tok::lesslessequal, tok::greatergreaterequal,
                             tok::plusplus, tok::minusminus},
                            Kind);
}

/// An expression with an error keeps its operands and loses its operator.
static bool recoversWrite(const RecoveryExpr &E, const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  const Expr *Operand = E.subExpressions().front();
  Token Operator;
  if (E.getBeginLoc() != Operand->getBeginLoc())
    return !Lexer::getRawToken(SM.getSpellingLoc(E.getBeginLoc()), Operator, SM,
                               Context.getLangOpts()) &&
           isWriting(Operator.getKind());
  const std::optional<Token> Next = Lexer::findNextToken(
      SM.getSpellingLoc(Operand->getEndLoc()), SM, Context.getLangOpts());
  return Next && isWriting(Next->getKind()) &&
         E.getEndLoc() != Operand->getEndLoc();
}

const Expr *writtenOperand(const Stmt &S, const ASTContext &Context) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
    return Unary->isIncrementDecrementOp() ? Unary->getSubExpr() : nullptr;
  if (const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(&S))
    return Overloaded->isAssignmentOp() ||
                   llvm::is_contained({OO_PlusPlus, OO_MinusMinus},
                                      Overloaded->getOperator())
               ? Overloaded->getArg(0)
               : nullptr;
  const auto *Recovery = dyn_cast<RecoveryExpr>(&S);
  return Recovery && !Recovery->subExpressions().empty() &&
                 recoversWrite(*Recovery, Context)
             ? Recovery->subExpressions().front()
             : nullptr;
}

namespace {

/// One step from an object to a part of it: t(i), t[i], t.at(i) or t.field.
struct Step {
  const Expr *From = nullptr;
  DeclarationName Name;
  bool IsCall = false;
  size_t Arity = 0;
  const CXXMethodDecl *Chosen = nullptr;
};

Step memberStep(const Expr *E) {
  if (const auto *M = dyn_cast<MemberExpr>(E); M && !M->isArrow())
    return {M->getBase(), M->getMemberDecl()->getDeclName()};
  if (const auto *M = dyn_cast<CXXDependentScopeMemberExpr>(E);
      M && !M->isArrow() && !M->isImplicitAccess())
    return {M->getBase(), M->getMember()};
  if (const auto *M = dyn_cast<UnresolvedMemberExpr>(E);
      M && !M->isArrow() && !M->isImplicitAccess())
    return {M->getBase(), M->getMemberName()};
  return {};
}

Step lastStep(const Expr &E, ASTContext &Context) {
  auto Operator = [&](OverloadedOperatorKind Kind) {
    return Context.DeclarationNames.getCXXOperatorName(Kind);
  };
  if (const std::optional<Call> C = asCall(E))
    return C->Object && !C->Object->getType()->isPointerType()
               ? Step{C->Object, C->Callee->getDeclName(), true, C->Args.size(),
                      cast<CXXMethodDecl>(C->Callee)}
               : Step();
  if (const auto *Index = dyn_cast<ArraySubscriptExpr>(&E))
    return {Index->getLHS(), Operator(OO_Subscript), true, 1};
  SmallVector<const Expr *> Operands;
  if (const auto *C = dyn_cast<CallExpr>(&E)) {
    Operands.push_back(C->getCallee());
    append_range(Operands, C->arguments());
  } else if (const auto *Recovery = dyn_cast<RecoveryExpr>(&E)) {
    append_range(Operands, Recovery->subExpressions());
  }
  if (Operands.empty())
    return memberStep(&E);
  Step Called = memberStep(Operands.front());
  if (!Called.From) {
    const bool IsIndexed =
        *Context.getSourceManager().getCharacterData(E.getEndLoc()) == ']';
    Called = {Operands.front(), Operator(IsIndexed ? OO_Subscript : OO_Call)};
  }
  Called.IsCall = true;
  Called.Arity = Operands.size() - 1;
  return Called;
}

void lookUp(const CXXRecordDecl *Class, DeclarationName Name,
            SmallVectorImpl<const NamedDecl *> &Found) {
  if (!Class || !Class->hasDefinition())
    return;
  for (const NamedDecl *D : Class->getDefinition()->lookup(Name))
    Found.push_back(D->getUnderlyingDecl());
  if (Found.empty())
    for (const CXXBaseSpecifier &Base : Class->bases())
      lookUp(classOf(Base.getType()), Name, Found);
}

bool holdsPointer(QualType Type) {
  if (Type->isPointerType() || Type->isReferenceType())
    return true;
  const CXXRecordDecl *Class = classOf(Type);
  return Class && Class->hasDefinition() &&
         (llvm::any_of(
              Class->fields(),
              [](const FieldDecl *F) { return holdsPointer(F->getType()); }) ||
          llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
            return holdsPointer(Base.getType());
          }));
}

enum class Outcome : uint8_t { Unknown, Writable, ReadOnly, Temporary };

Outcome outcomeOf(QualType Result) {
  if (Result->isUndeducedType() ||
      (Result->isDependentType() && !Result->isReferenceType()))
    return Outcome::Unknown;
  const QualType Value = Result.getNonReferenceType();
  // A proxy, a view or a pointer passes the write on, even if it is const.
  if (classOf(Value) && holdsPointer(Value))
    return Result->isReferenceType() && !Value.isConstQualified()
               ? Outcome::Writable
               : Outcome::Unknown;
  if (Value.isConstQualified())
    return Outcome::ReadOnly;
  if (Result->isReferenceType())
    return Outcome::Writable;
  const CXXRecordDecl *Class = classOf(Value);
  if (!Class)
    return Outcome::ReadOnly;
  // An empty class can only be a proxy for something else.
  return Class->hasDefinition() && !Class->isEmpty() ? Outcome::Temporary
                                                     : Outcome::Unknown;
}

/// What \p Method returns: by an instance, if it is a template that has one.
Outcome outcomeOf(const CXXMethodDecl &Method) {
  if (const FunctionTemplateDecl *Template =
          Method.getDescribedFunctionTemplate())
    for (const FunctionDecl *Instance : Template->specializations())
      if (!Instance->getReturnType()->isUndeducedType())
        return outcomeOf(Instance->getReturnType());
  return outcomeOf(Method.getReturnType());
}

bool accepts(const CXXMethodDecl &Method, size_t Arity) {
  return Arity >= Method.getMinRequiredArguments() &&
         (Arity <= Method.getNumParams() ||
          llvm::any_of(Method.parameters(), [](const ParmVarDecl *Param) {
            return Param->isParameterPack();
          }));
}

/// Judges a write to what the accessor in \p S gives for a const \p Class.
std::optional<ConstWrite> judgeAccessor(const CXXRecordDecl *Class,
                                        const Step &S) {
  SmallVector<const NamedDecl *> Members;
  lookUp(Class, S.Name, Members);
  SmallVector<const CXXMethodDecl *, 2> Const;
  const CXXMethodDecl *Writable = nullptr;
  for (const NamedDecl *Member : Members) {
    const auto *Method =
        dyn_cast_or_null<CXXMethodDecl>(Member->getAsFunction());
    if (!Method || !accepts(*Method, S.Arity))
      continue;
    if (Method->isConst() || Method->isStatic())
      Const.push_back(Method);
    else if (llvm::is_contained({Outcome::Writable, Outcome::Unknown},
                                outcomeOf(*Method)))
      Writable = Method;
  }
  // Without a writable overload the capture's constness is not the cause.
  if (!Writable || (Writable->getLangOpts().CUDA &&
                    !isCallableOnDevice(*Writable, /*RelaxedConstexpr=*/true)))
    return std::nullopt;
  if (S.Chosen)
    Const = {S.Chosen};
  bool IsSilent = !Const.empty();
  for (const CXXMethodDecl *Method : Const) {
    const Outcome Result = outcomeOf(*Method);
    if (Result == Outcome::Unknown || Result == Outcome::Writable)
      return std::nullopt;
    IsSilent &= Result == Outcome::Temporary;
  }
  return ConstWrite{nullptr, Const.empty() ? Writable : Const.front(), IsSilent,
                    holdsPointer(compat::typeOf(*Class))};
}

/// Judges a write at the end of \p Steps from a const object of \p Type.
std::optional<ConstWrite> judge(QualType Type, ArrayRef<Step> Steps) {
  for (; !Steps.empty(); Steps = Steps.drop_front()) {
    Step S = Steps.front();
    if (const ArrayType *Array = Type->getAsArrayTypeUnsafe()) {
      Type = Array->getElementType();
      continue;
    }
    SmallVector<const NamedDecl *> Members;
    lookUp(classOf(Type), S.Name, Members);
    if (Members.empty())
      return std::nullopt;
    if (const auto *Field = dyn_cast<FieldDecl>(Members.front())) {
      if (Field->isMutable() || Field->getType()->isReferenceType())
        return std::nullopt;
      Type = Field->getType();
      if (!S.IsCall)
        continue;
      // In a template, s.field(i) reads as a call of a method.
      S.Name =
          Field->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
    }
    // What follows must stay within the element: t(i).x, not t(i).data[0].
    const bool StaysWithin = llvm::none_of(
        Steps.drop_front(), [](const Step &Next) { return Next.IsCall; });
    return S.IsCall && StaysWithin ? judgeAccessor(classOf(Type), S)
                                   : std::nullopt;
  }
  if (Type.isConstQualified() || !Type->isScalarType())
    return std::nullopt;
  return ConstWrite{nullptr, nullptr, false, false};
}

/// The types that \p Var has in the instances of its function.
SmallVector<QualType, 2> typesOf(const VarDecl &Var, const Program &P) {
  SmallVector<QualType, 2> Types = {typeIn(Var, nullptr)};
  if (const FunctionDecl *Owner = enclosingFunction(Var);
      Owner && Types.front().isNull())
    for (const FunctionDecl *Instance :
         P.instancesOf(outermostFunction(*Owner)))
      Types.push_back(typeIn(Var, Instance));
  llvm::erase(Types, QualType());
  return Types;
}

} // namespace

std::vector<ConstWrite> findConstWrites(const LambdaExpr &Lambda,
                                        const Program &P) {
  std::vector<ConstWrite> Writes;
  if (Lambda.isMutable())
    return Writes;
  llvm::SmallPtrSet<const Stmt *, 8> Exempt;
  forEachStmt(Lambda.getBody(), Lambdas::Enter, [&](const Stmt &S) {
    // An inner lambda that copies is judged by itself.
    if (const auto *Inner = dyn_cast<LambdaExpr>(&S);
        Inner && Inner->getCaptureDefault() != LCD_ByRef)
      forEachStmt(Inner, Lambdas::Enter,
                  [&](const Stmt &Part) { Exempt.insert(&Part); });
    const Expr *Target = writtenOperand(S, P.context());
    if (!Target || Exempt.contains(&S) || isInUndecidedBranch(S, P))
      return;
    SmallVector<Step, 2> Steps;
    for (Step Last; (Last = lastStep(*stripCopies(Target), P.context())).From;
         Target = Last.From)
      Steps.insert(Steps.begin(), Last);
    const VarDecl *Var = namedVariable(Target);
    if (!Var || !isCopiedBy(Lambda, *Var))
      return;
    for (const QualType Type : typesOf(*Var, P))
      if (std::optional<ConstWrite> Write =
              judge(Type.getNonReferenceType(), Steps)) {
        Write->Use = cast<DeclRefExpr>(stripCopies(Target));
        Write->IsOfConstVariable =
            Type.getNonReferenceType().isConstQualified();
        Writes.push_back(*Write);
        return;
      }
  });
  return Writes;
}

} // namespace gpulambda
