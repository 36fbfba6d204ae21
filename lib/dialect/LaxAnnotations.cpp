#include "dialect/LaxAnnotations.h"
#include "support/Markers.h"
#include "support/SystemHeaders.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace gpulambda {

namespace {

template <class Attribute> const Attribute *written(const FunctionDecl &F) {
  for (const auto *A : F.specific_attrs<Attribute>())
    if (!A->isImplicit())
      return A;
  return nullptr;
}

/// Whether it says __host__, and whether __device__.
std::pair<bool, bool> spacesOf(const FunctionDecl &F) {
  return {written<CUDAHostAttr>(F), written<CUDADeviceAttr>(F)};
}

bool isForBothSides(const FunctionDecl &F) {
  return spacesOf(F) == std::pair(true, true);
}

template <class Attribute> void share(FunctionDecl &A, FunctionDecl &B) {
  const Attribute *Written =
      written<Attribute>(A) ? written<Attribute>(A) : written<Attribute>(B);
  for (FunctionDecl *F : {&A, &B}) {
    if (written<Attribute>(*F))
      continue;
    F->dropAttr<Attribute>();
    if (Written) {
      Attribute *Copy = Written->clone(F->getASTContext());
      Copy->setInherited(true);
      F->addAttr(Copy);
    }
  }
}

/// The function that \p New declares again, to nvcc. A project may overload one
/// of a library.
FunctionDecl *earlierDeclarationOf(FunctionDecl &New, Sema &S) {
  for (NamedDecl *D :
       New.getDeclContext()->getRedeclContext()->lookup(New.getDeclName()))
    if (FunctionDecl *Old = D->getAsFunction();
        Old && Old != &New && isInSystemHeader(*Old) == isInSystemHeader(New) &&
        (spacesOf(*Old) != spacesOf(New) || isForBothSides(New)) &&
        !S.IsOverload(&New, Old, /*UseMemberUsingDeclRules=*/false,
                      /*ConsiderCudaAttrs=*/false))
      return Old->getMostRecentDecl();
  return nullptr;
}

template <class Attribute> void inherit(FunctionDecl &F) {
  if (written<Attribute>(F))
    return;
  F.dropAttr<Attribute>();
  Attribute *Added = Attribute::Create(F.getASTContext(), F.getLocation());
  Added->setInherited(true);
  F.addAttr(Added);
}

/// clang needs a specialisation to have the annotations of its template. One
/// that adds a side makes the template one for both.
void matchTemplate(FunctionDecl &Specialisation) {
  FunctionDecl *Template = nullptr;
  for (NamedDecl *D :
       Specialisation.getDeclContext()->getRedeclContext()->lookup(
           Specialisation.getDeclName())) {
    if (!isa<FunctionTemplateDecl>(D))
      continue;
    if (Template && spacesOf(*Template) != spacesOf(*D->getAsFunction()))
      return;
    Template = D->getAsFunction();
  }
  if (Template && !isInSystemHeader(*Template) &&
      written<CUDADeviceAttr>(Specialisation) &&
      !written<CUDADeviceAttr>(*Template)) {
    inherit<CUDAHostAttr>(*Template);
    inherit<CUDADeviceAttr>(*Template);
  }
  if (!Template || !written<CUDADeviceAttr>(*Template) ||
      spacesOf(*Template) == spacesOf(Specialisation))
    return;
  Specialisation.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  for (const Attr *A : Template->attrs())
    if (isa<CUDAHostAttr, CUDADeviceAttr>(A) && !A->isImplicit()) {
      auto *Copy = cast<InheritableAttr>(A->clone(Template->getASTContext()));
      Copy->setInherited(true);
      Specialisation.addAttr(Copy);
    }
}

/// nvcc lets a class befriend a kernel without its __global__.
bool befriendsKernel(const FunctionDecl &F) {
  const auto Named =
      F.getDeclContext()->getRedeclContext()->lookup(F.getDeclName());
  return F.getFriendObjectKind() && !Named.empty() &&
         llvm::all_of(Named, [](const NamedDecl *D) {
           return D->getAsFunction() &&
                  D->getAsFunction()->hasAttr<CUDAGlobalAttr>();
         });
}

using Identifiers = llvm::SmallSetVector<const IdentifierInfo *, 8>;

/// Adds the names that its declaration has before \p Loc.
void addNamesBefore(SourceLocation Loc, Preprocessor &PP, Identifiers &Names) {
  const SourceManager &SM = PP.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  if (!SM.getFileEntryRefForID(File))
    return;
  StringRef Lead = SM.getBufferData(File).take_front(Offset);
  Lead = Lead.substr(Lead.find_last_of(";{}") + 1);
  const auto IsInName = [](char C) { return isAsciiIdentifierContinue(C); };
  while (!(Lead = Lead.drop_until(IsInName)).empty()) {
    if (const auto Known =
            PP.getIdentifierTable().find(Lead.take_while(IsInName));
        Known != PP.getIdentifierTable().end())
      Names.insert(Known->second);
    Lead = Lead.drop_while(IsInName);
  }
}

bool definesForDevicePass(StringRef Text, StringRef Macro) {
  for (size_t At = Text.find(Macro); At != StringRef::npos;
       At = Text.find(Macro, At + 1)) {
    const StringRef Rest = Text.substr(At + Macro.size()).split('\n').first;
    if (Text.take_front(At).rtrim(" \t").ends_with("define") &&
        Rest.find_first_of(" \t") == 0 && Rest.contains("__device__"))
      return Text.contains("__CUDA_ARCH__");
  }
  return false;
}

/// This definition may be the default, which an includer overrides, or an
/// earlier header in or below its folder.
bool isDeviceInDevicePass(const IdentifierInfo &Name, const MacroInfo &Macro,
                          const SourceManager &SM) {
  for (SourceLocation In = Macro.getDefinitionLoc(); In.isValid();
       In = SM.getIncludeLoc(SM.getFileID(In)))
    if (definesForDevicePass(SM.getBufferData(SM.getFileID(In)),
                             Name.getName()))
      return true;
  const StringRef Folder =
      llvm::sys::path::parent_path(SM.getFilename(Macro.getDefinitionLoc()));
  return Macro.tokens_empty() && !Folder.empty() &&
         std::any_of(
             SM.fileinfo_begin(), SM.fileinfo_end(), [&](const auto &File) {
               return File.first.getName().starts_with(Folder) &&
                      definesForDevicePass(
                          File.second->getBufferDataIfLoaded().value_or(""),
                          Name.getName());
             });
}

/// Whether a macro before the name of \p F is empty here, and __device__ in the
/// device pass.
bool isAnnotatedForDevicePass(const FunctionDecl &F, Preprocessor &PP,
                              MacroVerdicts &Known) {
  const SourceManager &SM = PP.getSourceManager();
  Identifiers Names;
  SourceLocation Loc = F.getLocation();
  for (; Loc.isMacroID(); Loc = SM.getImmediateExpansionRange(Loc).getBegin())
    addNamesBefore(Loc, PP, Names);
  addNamesBefore(Loc, PP, Names);
  for (size_t I = 0; I < Names.size(); ++I) {
    const MacroInfo *Macro = PP.getMacroInfo(Names[I]);
    if (!Macro || Macro->isBuiltinMacro() ||
        (SM.isInSystemHeader(Macro->getDefinitionLoc()) &&
         !Macro->tokens_empty()))
      continue;
    for (const Token &T : Macro->tokens())
      if (T.getIdentifierInfo())
        Names.insert(T.getIdentifierInfo());
    if (Macro->isFunctionLike() ||
        llvm::any_of(Macro->tokens(), std::mem_fn(&Token::isLiteral)))
      continue;
    const auto [Verdict, IsNew] = Known.try_emplace(Macro);
    if (IsNew)
      Verdict->second = isDeviceInDevicePass(*Names[I], *Macro, SM);
    if (Verdict->second)
      return true;
  }
  return false;
}

/// nvcc evaluates a constexpr __device__ function in any constant expression.
/// One for both sides could not overload a library's function for the host.
bool mayShowToHost(const FunctionDecl &F) {
  return F.isConstexpr() && spacesOf(F) == std::pair(false, true) &&
         !F.hasAttr<CUDAHostAttr>() &&
         llvm::none_of(
             F.getDeclContext()->getRedeclContext()->lookup(F.getDeclName()),
             [](const Decl *Other) { return isInSystemHeader(*Other); });
}

bool isInlineByItself(const FunctionDecl *F) {
  return F->isInlineSpecified() || F->isConstexpr() || F->isDefaulted() ||
         F->isDeleted() ||
         (F->getLexicalDeclContext()->isRecord() &&
          F->isThisDeclarationADefinition());
}

bool mayBorrowInline(const FunctionDecl &F) {
  return isForBothSides(F) && !F.isTemplated() &&
         F.getLexicalDeclContext()->getRedeclContext()->isFileContext() &&
         llvm::none_of(F.redecls(), isInlineByItself);
}

} // namespace

void addLateAnnotation(FunctionDecl &New, Sema &S, MacroVerdicts &Known) {
  if (New.hasAttr<CUDADeviceAttr>() || New.hasAttr<CUDAGlobalAttr>() ||
      !isAnnotatedForDevicePass(New, S.PP, Known))
    return;
  New.addAttr(CUDAHostAttr::CreateImplicit(S.Context));
  New.addAttr(CUDADeviceAttr::CreateImplicit(S.Context));
  New.addAttr(
      AnnotateAttr::CreateImplicit(S.Context, LateDeviceMarker, nullptr, 0));
}

void adaptAnnotations(FunctionDecl &New, Sema &S, MacroVerdicts &Known) {
  if (!New.hasAttr<CUDAGlobalAttr>() && befriendsKernel(New))
    inherit<CUDAGlobalAttr>(New);
  if (New.hasAttr<CUDAGlobalAttr>())
    return;
  if (const unsigned Lists = New.getNumTemplateParameterLists();
      Lists && New.getTemplateParameterList(Lists - 1)->size() == 0)
    matchTemplate(New);
  addLateAnnotation(New, S, Known);
  FunctionDecl *Old = earlierDeclarationOf(New, S);
  // A function has the annotations of all its declarations. Two definitions,
  // one for each side, were written for clang.
  if (Old && spacesOf(*Old) != spacesOf(New) &&
      !Old->hasAttr<CUDAGlobalAttr>() &&
      (!Old->isDefined() || isForBothSides(*Old) || isForBothSides(New))) {
    share<CUDAHostAttr>(New, *Old);
    share<CUDADeviceAttr>(New, *Old);
  }
  if (mayShowToHost(New) && !(Old && Old->isDefined()))
    New.addAttr(CUDAHostAttr::CreateImplicit(S.Context));
  // clang drops a __device__ call from a function that the host must emit.
  // nvcc may have been told not to check it.
  if (mayBorrowInline(New) && !(Old && Old->isDefined()))
    New.setImplicitlyInline(true);
}

void inheritAnnotations(CXXMethodDecl &New, Sema &S) {
  if (!New.getQualifier() || spacesOf(New) != std::pair(false, false))
    return;
  if (FunctionDecl *Old = earlierDeclarationOf(New, S);
      Old && isForBothSides(*Old)) {
    share<CUDAHostAttr>(New, *Old);
    share<CUDADeviceAttr>(New, *Old);
  }
}

void restoreInline(Decl &TopLevel) {
  if (isInSystemHeader(TopLevel))
    return;
  if (isa<NamespaceDecl, LinkageSpecDecl>(TopLevel))
    for (Decl *Member : cast<DeclContext>(TopLevel).decls())
      restoreInline(*Member);
  else if (auto *F = dyn_cast<FunctionDecl>(&TopLevel);
           F && mayBorrowInline(*F))
    for (FunctionDecl *Declared : F->redecls())
      Declared->setImplicitlyInline(false);
}

} // namespace gpulambda
