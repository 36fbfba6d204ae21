// Makes clang parse as nvcc does, where no flag or header can. It acts on
// commands that were translated from nvcc's.
#include "dialect/Chevrons.h"
#include "support/Markers.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace gpulambda {
namespace {

/// Defines __NVCC__ in the project's files, which put their work-arounds under
/// it, and hides it from libraries, which would use nvcc's built-ins.
class CompilerMacros : public PPCallbacks {
public:
  explicit CompilerMacros(Preprocessor &PP) : PP(PP) {}

  void FileChanged(SourceLocation Loc, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    const SourceManager &SM = PP.getSourceManager();
    const bool InProject =
        !SrcMgr::isSystem(Kind) && SM.getFileEntryRefForID(SM.getFileID(Loc));
    set("__NVCC__", InProject, Loc);
    if (PP.isMacroDefined("KOKKOS_ENABLE_CUDA"))
      set("KOKKOS_COMPILER_NVCC", InProject, Loc);
  }

private:
  void set(StringRef Name, bool Defined, SourceLocation Loc) {
    IdentifierInfo *Id = PP.getIdentifierInfo(Name);
    if (Defined == PP.isMacroDefined(Id))
      return;
    if (!Defined) {
      PP.appendMacroDirective(Id, new (PP.getPreprocessorAllocator())
                                      UndefMacroDirective(Loc));
      return;
    }
    // The marker is defined as 1, which serves for these too.
    if (MacroInfo *One = PP.getMacroInfo(PP.getIdentifierInfo(NvccMarker))) {
      MacroInfo *Info = PP.AllocateMacroInfo(One->getDefinitionLoc());
      Info->setDefinitionEndLoc(One->getDefinitionEndLoc());
      Info->setTokens(One->tokens(), PP.getPreprocessorAllocator());
      PP.appendDefMacroDirective(Id, Info, Loc);
    }
  }

  Preprocessor &PP;
};

/// Declares the type from which gpu_lambda_nvcc.h answers nvcc's traits. Its
/// size is 1 for __host__ __device__, 2 for __device__, and 3 for __device__
/// with a stated return type.
void markClosure(CXXMethodDecl &Operator) {
  if (Operator.getAttr<CUDADeviceAttr>()->isImplicit())
    return;
  const auto *Host = Operator.getAttr<CUDAHostAttr>();
  unsigned Kind = 1;
  if (!Host || Host->isImplicit())
    Kind = Operator.getDeclaredReturnType()->getContainedAutoType() ? 2 : 3;
  ASTContext &Context = Operator.getASTContext();
  auto *Mark = TypedefDecl::Create(
      Context, Operator.getParent(), Operator.getLocation(),
      Operator.getLocation(), &Context.Idents.get("__gpu_lambda_kind"),
      Context.getTrivialTypeSourceInfo(
          Context.getConstantArrayType(Context.CharTy, llvm::APInt(32, Kind),
                                       nullptr, ArraySizeModifier::Normal, 0)));
  Mark->setAccess(AS_public);
  Mark->setImplicit();
  Operator.getParent()->addDecl(Mark);
}

bool isForDevice(const FunctionDecl *F) { return F->hasAttr<CUDADeviceAttr>(); }

void showToHost(FunctionDecl &F) {
  if (F.getOverloadedOperator() == OO_Call && isForDevice(&F) &&
      !F.hasAttr<CUDAHostAttr>())
    F.addAttr(CUDAHostAttr::CreateImplicit(F.getASTContext()));
}

/// clang drops a statement with a refused subscript, which the checks need, and
/// does not instantiate a refused call operator, which the fixes need.
bool isLostIfRefused(const FunctionDecl &Operator) {
  return Operator.getOverloadedOperator() == OO_Subscript ||
         (Operator.getOverloadedOperator() == OO_Call &&
          Operator.isTemplated() && !isLambdaCallOperator(&Operator) &&
          !Operator.getASTContext().getSourceManager().isInSystemHeader(
              Operator.getLocation()));
}

/// nvcc lets host code name a __device__ call operator, as in decltype(f(x)),
/// and never checks the calls that a template makes on its unused side.
class LenientSpaces : public SemaConsumer, public ASTMutationListener {
  void InitializeSema(Sema &S) override { Semantics = &S; }
  ASTMutationListener *GetASTMutationListener() override { return this; }

  void CompletedTagDefinition(const TagDecl *Tag) override {
    SmallVector<FunctionDecl *, 2> Operators;
    for (Decl *Member : Tag->decls())
      // A later definition would no longer match a declaration that we changed.
      if (FunctionDecl *Method = Member->getAsFunction();
          Method && Method->isOverloadedOperator() &&
          (Method->willHaveBody() || Method->hasSkippedBody() ||
           isLambdaCallOperator(Method)))
        Operators.push_back(Method);
    const bool HasDeviceCode = llvm::any_of(Operators, isForDevice);
    for (FunctionDecl *Operator : Operators) {
      if (isLambdaCallOperator(Operator) && isForDevice(Operator))
        markClosure(*cast<CXXMethodDecl>(Operator));
      showToHost(*Operator);
      if (!HasDeviceCode && isLostIfRefused(*Operator)) {
        Operator->addAttr(CUDAHostAttr::CreateImplicit(Tag->getASTContext()));
        Operator->addAttr(CUDADeviceAttr::CreateImplicit(Tag->getASTContext()));
      }
    }
  }

  // Called after each function, instantiated ones too.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (FunctionDecl *F = D->getAsFunction();
          F && F->isThisDeclarationADefinition())
        for (FunctionDecl *Declared : F->redecls())
          showToHost(*Declared);
    if (Semantics)
      Semantics->DeviceDeferredDiags.clear();
    return true;
  }

  bool shouldSkipFunctionBody(Decl *) override { return true; }

  Sema *Semantics = nullptr;
};

/// nvcc skips the constructor of a __shared__ object, with a warning, and
/// cuda::pipeline relies on that. An LLVM with assertions keeps the error.
void allowSharedObjects([[maybe_unused]] DiagnosticsEngine &Diagnostics) {
#if !LLVM_ENABLE_ABI_BREAKING_CHECKS
  Diagnostics.setSeverity(diag::err_shared_var_init, diag::Severity::Ignored,
                          SourceLocation());
#endif
}

class EmulateNvcc : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.setPredefines("#define __GPU_LAMBDA_MARKS_CLOSURES__\n" +
                     PP.getPredefines());
    PP.addPPCallbacks(std::make_unique<CompilerMacros>(PP));
    joinChevrons(PP);
    allowSharedObjects(Compiler.getDiagnostics());
    return std::make_unique<LenientSpaces>();
  }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    return llvm::is_contained(Compiler.getPreprocessorOpts().Macros,
                              std::pair(NvccMarker.str(), false));
  }

  ActionType getActionType() override { return AddAfterMainAction; }
};

const FrontendPluginRegistry::Add<EmulateNvcc>
    Registration("gpu-lambda-nvcc", "Parses CUDA as nvcc does");

} // namespace
} // namespace gpulambda
