#include "dialect/LaxDeclarations.h"
#include "dialect/LaxAnnotations.h"
#include "support/SystemHeaders.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace gpulambda {
namespace {

constexpr const char *HookName = "gpu_lambda_declaration";

/// Of the parse that this thread is in. The hook has no place of its own.
thread_local MacroVerdicts LateDeviceMacros;

/// g++ lets an array of variable length have an initialiser. A length that no
/// copy exceeds stands in for it.
void fixLength(VarDecl &Array, Sema &S) {
  constexpr unsigned Length = 1 << 24;
  const auto *Type = S.Context.getAsVariableArrayType(Array.getType());
  if (!Type || Type->getElementType()->isVariablyModifiedType())
    return;
  const std::optional<Token> Next =
      Lexer::findNextToken(Array.getTypeSourceInfo()->getTypeLoc().getEndLoc(),
                           S.SourceMgr, S.getLangOpts());
  if (Next && Next->isOneOf(tok::equal, tok::l_brace))
    Array.setType(S.Context.getConstantArrayType(
        Type->getElementType(), llvm::APInt(32, Length), nullptr,
        ArraySizeModifier::Normal, 0));
}

/// To nvcc a template with a local that is not literal is simply not constexpr.
void dropConstexpr(VarDecl &Local, Sema &S) {
  auto *F = dyn_cast<FunctionDecl>(Local.getDeclContext());
  const QualType Type = Local.getType();
  if (F && F->isConstexprSpecified() && F->isTemplated() &&
      !S.getLangOpts().CPlusPlus23 && !Type->isDependentType() &&
      Type->getBaseElementTypeUnsafe()->isRecordType() &&
      !Type->isUndeducedType() && S.isCompleteType(Local.getLocation(), Type) &&
      !Type->isLiteralType(S.Context))
    F->setConstexprKind(ConstexprSpecKind::Unspecified);
}

/// clang has refused the name if the class has __device__ members.
void nameClass(TypedefDecl &Name) {
  TagDecl *Tag = Name.getUnderlyingType()->getAsTagDecl();
  if (Tag && !Tag->hasNameForLinkage() && Tag->isEmbeddedInDeclarator() &&
      Name.getSourceRange().fullyContains(Tag->getSourceRange()))
    Tag->setTypedefNameForAnonDecl(&Name);
}

struct Hook : ParsedAttrInfo {
  Hook() {
    static constexpr Spelling Names[] = {{ParsedAttr::AS_GNU, HookName}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &) const override {
    if (D->isInvalidDecl())
      return AttributeNotApplied;
    if (isInSystemHeader(*D)) {
      if (auto *Method = dyn_cast<CXXMethodDecl>(D))
        inheritAnnotations(*Method, S);
      if (auto *F = dyn_cast<FunctionDecl>(D);
          F && !F->isExternC() &&
          !F->getEnclosingNamespaceContext()->isStdNamespace())
        addLateAnnotation(*F, S, LateDeviceMacros);
    } else if (auto *F = dyn_cast<FunctionDecl>(D)) {
      adaptAnnotations(*F, S, LateDeviceMacros);
    } else if (auto *Var = dyn_cast<VarDecl>(D)) {
      fixLength(*Var, S);
      dropConstexpr(*Var, S);
    } else if (auto *Name = dyn_cast<TypedefDecl>(D)) {
      nameClass(*Name);
    }
    return AttributeNotApplied;
  }
};

const ParsedAttrInfoRegistry::Add<Hook>
    Registration(HookName, "Lets gpu-lambda see each declaration");

} // namespace

void widenRange(EnumDecl &Enum) {
  const QualType Integer = Enum.getIntegerType();
  if (Enum.isFixed() || Enum.isDependentType() || Integer.isNull())
    return;
  const unsigned Width = Enum.getASTContext().getIntWidth(Integer);
  const unsigned Negative = Integer->isSignedIntegerType() ? Width : 0;
  const unsigned Positive = Negative ? Width - 1 : Width;
  // Completing it comes back here.
  if (Enum.getNumPositiveBits() == Positive)
    return;
  Enum.setCompleteDefinition(false);
  Enum.completeDefinition(Integer, Enum.getPromotionType(), Positive, Negative);
}

void preferOwnAssignment(CXXMethodDecl &Defined) {
  const CXXRecordDecl &Class = *Defined.getParent();
  if (!Defined.isMoveAssignmentOperator() || !Class.getIdentifier() ||
      !llvm::is_contained({"__half2", "__nv_bfloat162"}, Class.getName()))
    return;
  // Of two overloads that fit equally well, clang takes one with a condition.
  ASTContext &Context = Class.getASTContext();
  for (FunctionDecl *Declared : Defined.redecls())
    Declared->addAttr(EnableIfAttr::CreateImplicit(
        Context, CXXBoolLiteralExpr::Create(Context, true, Context.BoolTy, {}),
        ""));
}

LaxDeclarations::LaxDeclarations(Sema &Semantics) {
  LateDeviceMacros.clear();
  IdentifierInfo *Name = &Semantics.Context.Idents.get(HookName);
#if LLVM_VERSION_MAJOR >= 21
  ParsedAttr *Made = Pool.create(Name, {}, AttributeScopeInfo(), nullptr, 0,
                                 ParsedAttr::Form::GNU());
#else
  ParsedAttr *Made = Pool.create(Name, {}, nullptr, SourceLocation(), nullptr,
                                 0, ParsedAttr::Form::GNU());
#endif
  Semantics.ActOnPragmaAttributeEmptyPush({}, Name);
  Semantics.PragmaAttributeStack.back().Entries.push_back(
      {{},
       Made,
       {attr::SubjectMatchRule_function,
        attr::SubjectMatchRule_variable_is_local,
        attr::SubjectMatchRule_type_alias},
       /*IsUsed=*/true});
}

} // namespace gpulambda
