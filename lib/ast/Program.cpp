#include "ast/Program.h"
#include "ast/ExecutionSpace.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"

namespace gpulambda {

Program::Program(ASTContext &Context, Preprocessor &PP, AnalysisOptions Options)
    : Context(Context), PP(PP), Options(std::move(Options)) {
  for (const auto &Own : this->Options.Descriptions)
    Described.push_back(Own.get());
  append_range(Described, builtInDescriptions());
  // Of an installed library only what the project uses is added, further down.
  const auto AddRoot = [&](const Decl &D) {
    if (!isInSystemHeader(D))
      addDecl(D);
  };
  // In clangd the scope is the open file; what it calls is added below.
  for (const Decl *Root : Context.getTraversalScope())
    if (const auto *Unit = dyn_cast<TranslationUnitDecl>(Root))
      for (const Decl *D : Unit->noload_decls())
        AddRoot(*D);
    else
      AddRoot(*Root);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
  for (size_t I = 0; I < Functions.size(); ++I) {
    const FunctionDecl *F = Functions[I];
    forEachStmt(*F, Lambdas::Skip, [&](const Stmt &S) { addStmt(S, F); });
    // An instance with an error has no body, but still its local declarations.
    if (F->isInvalidDecl())
      for (const Decl *Local : F->decls())
        if (isa<CXXRecordDecl>(Local))
          addDecl(*Local);
  }
  for (const CallSite &Site : Calls)
    CallsByCallee[Site.Callee->getCanonicalDecl()].push_back(&Site);
}

void Program::addDecl(const Decl &D) {
  if (isLibraryCode(D))
    return;
  if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&D)) {
    addFunction(*Template->getTemplatedDecl());
    for (const FunctionDecl *Instance : Template->specializations())
      addFunction(*Instance);
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(&D)) {
    addDecl(*Template->getTemplatedDecl());
    for (const CXXRecordDecl *Instance : Template->specializations())
      addDecl(*Instance);
  } else if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
    addFunction(*F);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(&D)) {
    if (const NamedDecl *Named = Friend->getFriendDecl();
        Named && Named->getAsFunction())
      addDecl(*Named);
  } else if (const auto *Class = dyn_cast<CXXRecordDecl>(&D)) {
    if (Class->isThisDeclarationADefinition() && Classes.insert(Class))
      for (const Decl *Member : Class->decls())
        addDecl(*Member);
  } else if (isa<NamespaceDecl, LinkageSpecDecl>(D)) {
    for (const Decl *Member : cast<DeclContext>(D).decls())
      addDecl(*Member);
  } else if (isa<VarDecl, TypedefNameDecl, StaticAssertDecl>(D) &&
             D.getDeclContext()->getRedeclContext()->isFileContext()) {
    Globals.push_back(&D);
    if (const auto *Var = dyn_cast<VarDecl>(&D); Var && Var->getInit()) {
      Initialised[stripCopies(Var->getInit())] = Var;
      forEachStmt(Var->getInit(), Lambdas::Skip,
                  [&](const Stmt &S) { addStmt(S, nullptr); });
    }
  }
}

void Program::addFunction(const FunctionDecl &F) {
  const FunctionDecl *Definition = F.getDefinition();
  if (!Definition && F.isInvalidDecl())
    Definition = &F;
  if (!Definition || Functions.contains(Definition) ||
      isLibraryCode(*Definition))
    return;
  Functions.insert(Definition);
  if (!Definition->isDependentContext() && !Definition->isImplicit())
    InstancesByPlace[writtenForm(*Definition).getLocation()].push_back(
        Definition);
  // In clangd a header's template is met through its instances alone.
  addFunction(writtenForm(*Definition));
}

void Program::addStmt(const Stmt &S, const FunctionDecl *Owner) {
  for (const Stmt *Child : S.children())
    if (Child)
      Parents.try_emplace(Child, &S);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
    if (!LambdaByClosure.try_emplace(Lambda->getLambdaClass(), Lambda).second)
      return;
    AllLambdas.push_back(Lambda);
    auto &Forms = LambdasByPlace[Lambda->getBeginLoc()];
    Forms.insert(Lambda->getLambdaClass()->isDependentContext() ? Forms.begin()
                                                                : Forms.end(),
                 Lambda);
    addDecl(*Lambda->getLambdaClass());
  } else if (const auto *Decls = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Decls->decls())
      if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->getInit())
        Initialised[stripCopies(Var->getInit())] = Var;
      else if (isa<CXXRecordDecl>(D))
        addDecl(*D);
  } else if (const std::optional<Call> C = asCall(S);
             C && !(Owner && Owner->isDependentContext())) {
    Callers[C->Site] = Owner;
    Calls.push_back({*C, Owner});
    addFunction(*C->Callee);
    // The classes that a header passes on would lead to most of the project.
    const bool IsInMainFile = sources().isInMainFile(C->Site->getExprLoc());
    for (const Expr *Arg : C->Args)
      if (const CXXRecordDecl *Class = Arg->getType()->getAsCXXRecordDecl();
          Class && !Classes.contains(Class) && !isLibraryCode(*Class) &&
          (IsInMainFile || !callOperatorsOf(*Class).empty()))
        addDecl(*Class);
  }
}

const SourceManager &Program::sources() const {
  return Context.getSourceManager();
}

ArrayRef<const CallSite *> Program::callsOf(const FunctionDecl &Callee) const {
  auto Known = CallsByCallee.find(Callee.getCanonicalDecl());
  if (Known == CallsByCallee.end())
    return {};
  return Known->second;
}

ArrayRef<const FunctionDecl *>
Program::instancesOf(const FunctionDecl &Written) const {
  auto Known = InstancesByPlace.find(writtenForm(Written).getLocation());
  if (Known == InstancesByPlace.end())
    return {};
  return Known->second;
}

bool Program::isDefined(StringRef Macro) const {
  return PP.isMacroDefined(Macro);
}

} // namespace gpulambda
