#include "ast/ExecutionSpace.h"
#include "ast/DependentLibraries.h"
#include "ast/Described.h"
#include "ast/MacroAnnotations.h"
#include "support/MarkedDecls.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

namespace gpulambda {

template <class Attribute> static bool hasWritten(const Decl &D) {
  return llvm::any_of(D.specific_attrs<Attribute>(),
                      [](const Attribute *A) { return !A->isImplicit(); });
}

Annotation annotationOf(const FunctionDecl &F) {
  if (!F.getASTContext().getLangOpts().CUDA && isLambdaCallOperator(&F) &&
      startsWithLibraryMacro(*cast<CXXMethodDecl>(F).getParent()))
    return {/*Host=*/true, /*Device=*/true};
  if (auto *Macros = MacroAnnotations::activeIn(F.getASTContext()))
    return Macros->of(F);
  // An instance is declared once, and to ask has a precompiled header searched.
  const FunctionDecl &Latest =
      F.getTemplateSpecializationKind() == TSK_ImplicitInstantiation
          ? F
          : *F.getMostRecentDecl();
  return {hasWritten<CUDAHostAttr>(Latest), hasWritten<CUDADeviceAttr>(Latest),
          hasWritten<CUDAGlobalAttr>(Latest)};
}

StringRef libraryMacroFor(Annotation Wanted, bool StartsLambda,
                          const Program &P) {
  for (const Description *Known : P.descriptions())
    for (const AnnotationMacro &Macro : Known->Macros)
      if (Macro.Host == Wanted.Host && Macro.Device == Wanted.Device &&
          Macro.StartsLambda == StartsLambda && P.isDefined(Macro.Name))
        return Macro.Name;
  return "";
}

StringRef annotationFor(const Program &P, bool ForDeviceAlone) {
  if (const StringRef Macro =
          libraryMacroFor({!ForDeviceAlone, true}, false, P);
      !Macro.empty())
    return Macro;
  if (!ForDeviceAlone)
    return "__host__ __device__";
  return P.context().getLangOpts().CUDA ? "__device__" : "";
}

bool hasNvccWorkAround(const Decl &D, const Program &P) {
  if (P.dialect().IsNvcc || !P.dialect().HasHostStubs)
    return false;
  for (const Decl *Scope = &D; !isa<NamespaceDecl, TranslationUnitDecl>(Scope);
       Scope = cast<Decl>(Scope->getDeclContext())) {
    const Decl *Written = Scope;
    if (const auto *F = dyn_cast<FunctionDecl>(Scope))
      Written = &writtenForm(*F);
    else if (const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
             Class && Class->getTemplateInstantiationPattern())
      Written = Class->getTemplateInstantiationPattern();
    if (P.conditionals().testsNvcc(Written->getSourceRange()))
      return true;
  }
  return false;
}

static bool isArgumentOf(NameSet Description::*Macros, SourceLocation Loc,
                         const Program &P) {
  const SourceManager &SM = P.sources();
  // The macro may hand its argument on to others.
  for (SourceLocation Arg = Loc; Arg.isMacroID();
       Arg = SM.getImmediateMacroCallerLoc(Arg))
    for (SourceLocation Use = SM.getImmediateExpansionRange(Arg).getBegin();
         Use.isMacroID(); Use = SM.getImmediateExpansionRange(Use).getBegin()) {
      const StringRef Name =
          Lexer::getImmediateMacroName(Use, SM, P.context().getLangOpts());
      if (llvm::any_of(P.descriptions(), [&](const Description *Known) {
            return (Known->*Macros).hasEnding(Name);
          }))
        return true;
    }
  return false;
}

bool dependsOnBuild(SourceLocation Loc, const Program &P) {
  return !P.context().getLangOpts().CUDA &&
         (P.conditionals().dependsOnBackEnd(Loc) ||
          isArgumentOf(&Description::InlineKernelMacros, Loc, P));
}

bool isLeftOutOnDevice(SourceLocation Loc, const Program &P) {
  return !P.context().getLangOpts().CUDA &&
         (P.conditionals().dependsOnBackEnd(Loc) ||
          isArgumentOf(&Description::HostBranchMacros, Loc, P));
}

bool isDeviceOnly(const FunctionDecl &F) {
  const Annotation Written = annotationOf(F);
  if (Written.Kernel || (Written.Device && !Written.Host))
    return true;
  const FunctionDecl *Outer = enclosingFunction(F);
  return Outer && isDeviceOnly(*Outer);
}

bool isExtendedLambda(const CXXRecordDecl &Closure) {
  if (!Closure.isLambda() || !Closure.getLambdaCallOperator() ||
      !annotationOf(*Closure.getLambdaCallOperator()).Device)
    return false;
  const FunctionDecl *Outer = enclosingFunction(Closure);
  return Outer && !isDeviceOnly(*Outer);
}

bool isLibraryCode(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  const SourceLocation Loc = SM.getExpansionLoc(D.getLocation());
  if (Loc.isInvalid())
    return true;
  return SM.isInSystemHeader(Loc) ? !isOfDependentLibrary(D)
                                  : !SM.isInMainFile(Loc) && libraryOf(D);
}

/// clang declares the math library once for each side; nvcc once for both.
static bool hasOverloadOn(const FunctionDecl &F, bool Device) {
  if (!isLibraryCode(F) || isa<CXXMethodDecl>(F) ||
      !llvm::is_contained({"", "std", "__gnu_cxx"}, topNamespaceOf(&F)))
    return false;
  // The C++ library has min and max of its own, for the host alone.
  if (F.isInStdNamespace() && llvm::is_contained({"min", "max"}, nameOf(&F)))
    return false;
  const DeclContext *Scopes[] = {F.getDeclContext()->getRedeclContext(),
                                 F.getTranslationUnitDecl()};
  for (const DeclContext *Scope : Scopes)
    for (const NamedDecl *D : Scope->lookup(F.getDeclName()))
      if (const FunctionDecl *Other = D->getUnderlyingDecl()->getAsFunction();
          Other && isLibraryCode(*Other) &&
          (Device ? annotationOf(*Other).Device : !isDeviceOnly(*Other)))
        return true;
  return false;
}

/// A build without a GPU does not show which of the keywords it stands for.
static bool isMarkedByMacro(const VarDecl &Var) {
  MacroAnnotations *Macros =
      Var.hasGlobalStorage() ? MacroAnnotations::activeIn(Var.getASTContext())
                             : nullptr;
  return Macros && Macros->marks(Var);
}

bool livesOnDevice(const VarDecl &Var) {
  return hasWritten<CUDADeviceAttr>(Var) || hasWritten<CUDASharedAttr>(Var) ||
         hasWritten<CUDAConstantAttr>(Var) || Var.hasAttr<HIPManagedAttr>() ||
         isMarkedByMacro(Var);
}

bool isManaged(const VarDecl &Var) {
  return Var.hasAttr<HIPManagedAttr>() || isMarkedByMacro(Var) ||
         hasMarker(Var, ManagedMarker);
}

/// Such as __logf, which glibc declares too, and nvcc keeps for the device.
static bool isIntrinsic(const FunctionDecl &F) {
  return nameOf(&F).starts_with("__") && nameOf(&F) != "__assert_fail" &&
         hasOverloadOn(F, /*Device=*/true);
}

bool bodyRunsOnHost(const FunctionDecl &F) {
  bool Runs = F.hasBody() && !F.isInvalidDecl();
  forEachStmt(F, Lambdas::Enter, [&](const Stmt &S) {
    if (const std::optional<Call> C = asCall(S)) {
      const bool IsOwnHelper = F.Encloses(C->Callee->getDeclContext());
      if (isIntrinsic(*C->Callee) ||
          (!IsOwnHelper && isDeviceOnly(*C->Callee) &&
           !hasOverloadOn(*C->Callee, /*Device=*/false)))
        Runs = false;
    } else if (const VarDecl *Var = asVariable(S)) {
      Runs &= !livesOnDevice(*Var);
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
      Runs &= !annotationOf(*Lambda->getCallOperator()).Device &&
              !Lambda->isGenericLambda();
    } else if (isa<AsmStmt, RecoveryExpr, PseudoObjectExpr>(S)) {
      Runs = false;
    }
  });
  return Runs;
}

/// Whether the constructor \p F takes a label, and so allocates.
static bool takesLabel(const FunctionDecl &F) {
  if (F.param_empty())
    return false;
  const QualType First = F.getParamDecl(0)->getType().getNonReferenceType();
  return First->isArrayType()
             ? First->getBaseElementTypeUnsafe()->isCharType()
             : nameOf(First->getAsCXXRecordDecl()) == "basic_string";
}

/// Whether a GPU build has a device version of \p F, which this one cannot
/// show.
static bool isProvidedOnDevice(const FunctionDecl &F) {
  if (F.getASTContext().getLangOpts().CUDA || !isLibraryCode(F))
    return false;
  MacroAnnotations *Macros = MacroAnnotations::activeIn(F.getASTContext());
  if (const Description *Known = ownerOf(
          F, Macros ? Macros->program().ownDescriptions() : Descriptions())) {
    if (Known->AnnotatesItself && Macros)
      return Macros->program().conditionals().dependsOnBackEnd(F.getLocation());
    return !findName(F, Known->HostOnlyFunctions, *Known) ||
           (isa<CXXConstructorDecl>(F) && !takesLabel(F));
  }
  if (isa<CXXMethodDecl>(F) ||
      !llvm::is_contained({"", "std"}, topNamespaceOf(&F)))
    return false;
  const SourceManager &SM = F.getASTContext().getSourceManager();
  const StringRef Header = llvm::sys::path::filename(
      SM.getFilename(SM.getExpansionLoc(F.getLocation())));
  return Header.contains("math") || F.isReplaceableGlobalAllocationFunction() ||
         llvm::is_contained({"abs", "labs", "llabs", "printf", "malloc", "free",
                             "memcpy", "memset", "clock", "__assert_fail"},
                            nameOf(&F));
}

bool isCallableOnDevice(const FunctionDecl &Callee, bool RelaxedConstexpr) {
  // clang's <algorithm> annotates these two, and nvcc's does not.
  if (isNamed(&Callee, "std", "min") || isNamed(&Callee, "std", "max"))
    return RelaxedConstexpr;
  if (annotationOf(Callee).Device || annotationOf(Callee).Kernel ||
      Callee.isImplicit() || Callee.isDefaulted() || Callee.isConsteval())
    return true;
  if (isLambdaCallOperator(&Callee)) {
    const FunctionDecl *Outer = enclosingFunction(Callee);
    return (Outer && isCallableOnDevice(*Outer, false)) ||
           (RelaxedConstexpr && Callee.isConstexpr());
  }
  if (RelaxedConstexpr && Callee.isConstexpr())
    return true;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  const StringRef Name = nameOf(
      Method ? Method->getParent() : static_cast<const NamedDecl *>(&Callee));
  if (topNamespaceOf(&Callee) == "std" &&
      llvm::is_contained({"move", "forward", "initializer_list"}, Name))
    return true;
  return Name.starts_with("__builtin") ||
         Callee.isReservedGlobalPlacementOperator() ||
         hasOverloadOn(Callee, /*Device=*/true) || isProvidedOnDevice(Callee);
}

bool isRefusedDeviceCall(const Stmt &S) {
  const std::optional<LooseCall> C = asLooseCall(S);
  return C && isa<RecoveryExpr>(S) &&
         llvm::all_of(C->Candidates, [](const FunctionDecl *F) {
           return isDeviceOnly(*F) && !annotationOf(*F).Kernel;
         });
}

bool bodyRunsOnDevice(const FunctionDecl &F, bool RelaxedConstexpr) {
  bool Runs = F.hasBody() && !F.isInvalidDecl();
  forEachEvaluatedStmt(F, Lambdas::Enter, [&](const Stmt &S) {
    if (const std::optional<Call> C = asCall(S)) {
      Runs &= F.Encloses(C->Callee->getDeclContext()) ||
              C->Callee->getCanonicalDecl() == F.getCanonicalDecl() ||
              (isCallableOnDevice(*C->Callee, RelaxedConstexpr) &&
               !annotationOf(*C->Callee).Kernel);
    } else if (const auto *Ref = dyn_cast<DeclRefExpr>(&S)) {
      const auto *Var = dyn_cast<VarDecl>(Ref->getDecl());
      Runs &= !Var || Var->hasLocalStorage() || livesOnDevice(*Var) ||
              (Ref->isNonOdrUse() && Var->getType()->isScalarType());
    } else if (isa<RecoveryExpr>(S)) {
      Runs &= isRefusedDeviceCall(S);
    } else if (isa<CallExpr, AsmStmt, CXXThrowExpr, CXXTryStmt,
                   CXXDynamicCastExpr>(S)) {
      Runs = false;
    }
  });
  return Runs;
}

} // namespace gpulambda
