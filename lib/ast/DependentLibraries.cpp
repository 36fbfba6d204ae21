#include "ast/DependentLibraries.h"
#include "ast/Attachment.h"
#include "ast/Described.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {

static bool isHeaderOfKnownLibrary(StringRef Path) {
  return llvm::any_of(builtInDescriptions(), [&](const Description *Known) {
    return llvm::any_of(Known->Headers, [&](const std::string &Start) {
      return Path.contains("/" + Start);
    });
  });
}

static bool usesKnownLibrary(FileID File, const SourceManager &SM) {
  const StringRef Text = SM.getBufferData(File);
  if (llvm::none_of(builtInDescriptions(), [&](const Description *Known) {
        return Known->HasDependents &&
               (Text.contains(Known->Namespaces.front() + "::") ||
                llvm::any_of(Known->Macros, [&](const AnnotationMacro &Macro) {
                  return Text.contains(Macro.Name);
                }));
      }))
    return false;
  // What a known library includes is a part of it.
  for (SourceLocation Way = SM.getLocForStartOfFile(File);
       Way.isValid() && SM.isInSystemHeader(Way);
       Way = SM.getIncludeLoc(SM.getFileID(Way)))
    if (isHeaderOfKnownLibrary(SM.getFilename(Way)))
      return false;
  return true;
}

static bool isInKnownNamespace(const Decl &D) {
  const StringRef Namespace = topNamespaceOf(&D);
  return Namespace == "std" || builtInFor(Namespace);
}

bool DependentLibraries::declare(const Decl &D) {
  if (isInKnownNamespace(D))
    return false;
  // This spares most projects a search through their system headers.
  HasBase =
      HasBase ||
      llvm::any_of(builtInDescriptions(), [&](const Description *Known) {
        return Known->HasDependents &&
               findNamespace(Known->Namespaces.front(), D.getASTContext());
      });
  if (!HasBase)
    return false;
  const SourceManager &SM = D.getASTContext().getSourceManager();
  const auto [Known, IsNew] =
      Verdicts.try_emplace(SM.getFileID(SM.getExpansionLoc(D.getLocation())));
  if (IsNew)
    Known->second = usesKnownLibrary(Known->first, SM);
  return Known->second;
}

bool isOfDependentLibrary(const Decl &D) {
  ASTContext &Context = D.getASTContext();
  // A precompiled header cannot hold an attachment.
  if (isInKnownNamespace(D) || Context.TUKind != TU_Complete)
    return false;
  auto *Known = attachedTo<DependentLibraries>(Context);
  if (!Known) {
    Known = new (Context) DependentLibraries;
    Context.addDestruction(Known);
    attach(Context, Known);
  }
  return Known->declare(D);
}

} // namespace gpulambda
