// Makes clang parse as nvcc does, where no flag or header can. It acts on
// commands that were translated from nvcc's, and in small part on HIP.
#include "dialect/ConversionCache.h"
#include "dialect/KeptOperators.h"
#include "dialect/LaxAnnotations.h"
#include "dialect/LaxDeclarations.h"
#include "dialect/LaxTemplates.h"
#include "dialect/ParseKind.h"
#include "dialect/Respelling.h"
#include "support/Compat.h"
#include "support/ProjectMacros.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace gpulambda {
namespace {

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
  // Not a typedef, which modernize-use-using would report.
  auto *Mark = TypeAliasDecl::Create(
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

/// An LLVM with assertions insists on its errors.
constexpr bool CanIgnoreErrors = !LLVM_ENABLE_ABI_BREAKING_CHECKS;

/// nvcc lets host code name a __device__ call operator, as in decltype(f(x)),
/// and never checks the calls that a template makes on its unused side.
class LenientSpaces : public KeptOperators {
  void InitializeSema(Sema &S) override {
    Semantics = &S;
    relaxInstantiation(S);
    if (CanIgnoreErrors)
      Declarations.emplace(S);
  }

  void CompletedTagDefinition(const TagDecl *Tag) override {
    if (const auto *Enum = dyn_cast<EnumDecl>(Tag))
      return widenRange(*const_cast<EnumDecl *>(Enum));
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Tag))
      forgetVisibleConversions(*Class);
    KeptOperators::CompletedTagDefinition(Tag);
    for (FunctionDecl *Operator : operatorsDefinedIn(*Tag)) {
      if (isLambdaCallOperator(Operator) && isForDevice(Operator))
        markClosure(*cast<CXXMethodDecl>(Operator));
      showToHost(*Operator);
    }
  }

  // Called after each function, instantiated ones too.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group) {
      restoreInline(*D);
      if (auto *Method = dyn_cast<CXXMethodDecl>(D))
        preferOwnAssignment(*Method);
    }
    // Asking for the other declarations has a precompiled header searched.
    for (Decl *D : Group)
      if (FunctionDecl *F = D->getAsFunction();
          F && F->getOverloadedOperator() == OO_Call &&
          F->isThisDeclarationADefinition())
        for (FunctionDecl *Declared : F->redecls())
          showToHost(*Declared);
    if (Semantics) {
      Semantics->DeviceDeferredDiags.clear();
      compat::dropDeferredChecks(*Semantics);
    }
    return true;
  }

  Sema *Semantics = nullptr;
  std::optional<LaxDeclarations> Declarations;
};

constexpr unsigned IgnoredErrors[] = {
    // nvcc skips the constructor, with a warning; cuda::pipeline relies on
    // that.
    diag::err_shared_var_init,
    // clang goes on as if the keyword were there.
    diag::err_missing_dependent_template_keyword,
    // In "T __restrict__ *p" clang drops the qualifier.
    diag::err_typecheck_invalid_restrict_not_pointer,
    // clang keeps the default argument.
    diag::err_param_default_argument_member_template_redecl,
    // nvcc only warns of these in device code, and clang goes on as it does.
    diag::err_switch_into_protected_scope, diag::err_member_extra_qualification,
    // See LaxDeclarations.cpp.
    diag::err_non_c_like_anon_struct_in_typedef,
    diag::err_typedef_changes_linkage, diag::err_pragma_attribute_no_pop_eof};

class EmulateNvcc : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    // Our device pass is one for the host, which clang would hold against it.
    if (Compiler.getLangOpts().HIP)
      return isDevicePass(Compiler) ? std::make_unique<LenientSpaces>()
                                    : std::make_unique<KeptOperators>();
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.setPredefines("#define __GPU_LAMBDA_MARKS_CLOSURES__\n" +
                     PP.getPredefines());
    // Projects put their work-arounds under these. Libraries would use nvcc's
    // built-ins.
    defineInProject(PP, "__NVCC__", 1);
    defineInProject(PP, "KOKKOS_COMPILER_NVCC", 1, "KOKKOS_ENABLE_CUDA");
    respellProjectFiles(PP);
    if (CanIgnoreErrors)
      for (const unsigned Id : IgnoredErrors)
        Compiler.getDiagnostics().setSeverity(Id, diag::Severity::Ignored, {});
    return std::make_unique<LenientSpaces>();
  }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    return Compiler.getLangOpts().HIP || isTranslatedFromNvcc(Compiler);
  }

  ActionType getActionType() override { return AddAfterMainAction; }
};

const FrontendPluginRegistry::Add<EmulateNvcc>
    Registration("gpu-lambda-nvcc", "Parses CUDA as nvcc does");

} // namespace
} // namespace gpulambda
