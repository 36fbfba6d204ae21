#include "ast/References.h"
#include "clang/AST/RecursiveASTVisitor.h"

namespace gpulambda {
namespace {

class Collector : public RecursiveASTVisitor<Collector> {
public:
  bool VisitDeclRefExpr(DeclRefExpr *E) {
    return add(E->getDecl(), E->getLocation());
  }
  bool VisitMemberExpr(MemberExpr *E) {
    return add(E->getMemberDecl(), E->getMemberLoc());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) {
    return E->getConstructor()->getAccess() == AS_public ||
           add(E->getConstructor(), E->getLocation());
  }
  bool VisitOverloadExpr(OverloadExpr *E) {
    const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(E);
    return addAny({E->decls_begin(), E->decls_end()}, E->getNameLoc(),
                  Lookup && Lookup->requiresADL());
  }
  bool VisitUsingDecl(UsingDecl *D) {
    return addAny({D->shadow_begin(), D->shadow_end()}, D->getLocation(),
                  false);
  }
  bool VisitUsingDirectiveDecl(UsingDirectiveDecl *D) {
    return add(D->getNominatedNamespace(), D->getIdentLocation());
  }
  bool VisitSizeOfPackExpr(SizeOfPackExpr *E) {
    return add(E->getPack(), E->getPackLoc());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc T) {
    return add(T.getTypePtr()->getDecl(), T.getNameLoc());
  }
  bool VisitTagTypeLoc(TagTypeLoc T) {
    return add(T.getTypePtr()->getAsTagDecl(), T.getNameLoc());
  }
  bool VisitInjectedClassNameTypeLoc(InjectedClassNameTypeLoc T) {
    return add(T.getTypePtr()->getAsTagDecl(), T.getNameLoc());
  }
  bool VisitUsingTypeLoc(UsingTypeLoc T) {
    const QualType Named = T.getTypePtr()->desugar();
    if (const auto *Alias = Named->getAs<TypedefType>())
      return add(Alias->getDecl(), T.getNameLoc());
    return add(Named->getAsTagDecl(), T.getNameLoc());
  }
  bool VisitTemplateTypeParmTypeLoc(TemplateTypeParmTypeLoc T) {
    return add(T.getDecl(), T.getNameLoc());
  }
  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc T) {
    return add(T.getTypePtr()->getTemplateName().getAsTemplateDecl(),
               T.getTemplateNameLoc());
  }
  bool VisitDeducedTemplateSpecializationTypeLoc(
      DeducedTemplateSpecializationTypeLoc T) {
    return add(T.getTypePtr()->getTemplateName().getAsTemplateDecl(),
               T.getTemplateNameLoc());
  }

  std::vector<Reference> Found;

private:
  bool addAny(SmallVector<const NamedDecl *, 0> Candidates, SourceLocation Loc,
              bool AwaitsArguments) {
    if (!Candidates.empty() && Loc.isValid())
      Found.push_back({Candidates[0]->getUnderlyingDecl(), Loc,
                       std::move(Candidates), AwaitsArguments});
    return true;
  }

  bool add(const NamedDecl *Target, SourceLocation Loc) {
    if (Target && Loc.isValid())
      Found.push_back({Target, Loc});
    return true;
  }
};

} // namespace

std::vector<Reference> referencesIn(const Decl &D) {
  Collector C;
  C.TraverseDecl(const_cast<Decl *>(&D));
  return std::move(C.Found);
}

std::vector<Reference> referencesIn(const Stmt &S) {
  Collector C;
  C.TraverseStmt(const_cast<Stmt *>(&S));
  return std::move(C.Found);
}

std::vector<Reference> referencesIn(TypeLoc Type) {
  Collector C;
  C.TraverseTypeLoc(Type);
  return std::move(C.Found);
}

} // namespace gpulambda
