#include "ast/Described.h"
#include "ast/ExecutionSpace.h"
#include "llvm/ADT/StringExtras.h"

namespace gpulambda {

const Description *libraryOf(const Decl &D) {
  const Description *Known = builtInFor(topNamespaceOf(&D));
  return Known && (!Known->SharesNamespace || isInSystemHeader(D)) ? Known
                                                                   : nullptr;
}

const Description *ownerOf(const NamedDecl &D, Descriptions Own) {
  if (const Description *Known = libraryOf(D))
    return Known;
  for (const Description *In : Own)
    if (!In->Namespaces.empty() &&
        StringRef(displayName(D)).starts_with(In->Namespaces.front() + "::"))
      return In;
  return nullptr;
}

/// Takes the namespace of \p In from \p Parts. False if \p D is not in it.
static bool dropNamespace(SmallVectorImpl<StringRef> &Parts, const Decl &D,
                          const Description &In) {
  if (In.IsBuiltIn) {
    const bool IsWithin = topNamespaceOf(&D) == In.Namespaces.front();
    Parts.pop_back_n(IsWithin);
    return IsWithin;
  }
  return llvm::all_of(
      llvm::split(In.Namespaces.front(), "::"), [&](StringRef Outer) {
        return Parts.size() > 1 && Parts.pop_back_val() == Outer;
      });
}

std::optional<size_t> findName(const NamedDecl &D, const NameSet &Names,
                               const Description &In) {
  if (Names.empty())
    return std::nullopt;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D))
    return findName(*Constructor->getParent(), Names, In);
  const std::string Operator = D.getIdentifier() ? "" : D.getNameAsString();
  SmallVector<StringRef> Parts = {D.getIdentifier() ? nameOf(&D) : Operator};
  if (!Names.hasEnding(Parts.front()))
    return std::nullopt;
  for (const DeclContext *C = D.getDeclContext(); C && !C->isFunctionOrMethod();
       C = C->getParent())
    if (const StringRef Scope = nameOf(dyn_cast<NamedDecl>(C));
        !Scope.empty() && !C->isInlineNamespace())
      Parts.push_back(Scope);
  std::optional<size_t> Number;
  if (In.Namespaces.empty())
    Number = Names.find(Parts, Parts.size());
  else if (dropNamespace(Parts, D, In))
    Number = Names.find(Parts, D.getDeclContext()->isRecord() ? 2 : 1);
  // A project may have a function that is named like one of a library.
  const FunctionDecl *F = D.getAsFunction();
  return !Number || !In.IsBuiltIn || isLibraryCode(D) ||
                 (F && F->getBuiltinID())
             ? Number
             : std::nullopt;
}

const Description *listing(NameSet Description::*List, const NamedDecl *D,
                           Descriptions Among) {
  const auto *Found = llvm::find_if(Among, [&](const Description *In) {
    return D && findName(*D, In->*List, *In);
  });
  return Found == Among.end() ? nullptr : *Found;
}

const AnnotationMacro *annotationMacro(StringRef Name, Descriptions Among) {
  for (const Description *In : Among)
    for (const AnnotationMacro &Macro : In->Macros)
      if (Macro.Name == Name)
        return &Macro;
  return nullptr;
}

} // namespace gpulambda
