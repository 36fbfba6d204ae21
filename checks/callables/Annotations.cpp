#include "checks/callables/Annotations.h"
#include "ast/DroppedStatements.h"
#include "checks/callables/Restrictions.h"
#include "edit/AnnotationMacro.h"
#include "edit/UnseenCode.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {

/// Whether \p F has an instance, and \p Holds for each.
static bool
holdsForInstances(const FunctionDecl &F, const Program &P,
                  llvm::function_ref<bool(const FunctionDecl &)> Holds) {
  const ArrayRef<const FunctionDecl *> Instances = P.instancesOf(F);
  return !Instances.empty() &&
         llvm::all_of(Instances,
                      [&](const FunctionDecl *I) { return Holds(*I); });
}

static bool runsOnDevice(const FunctionDecl &F, const Program &P) {
  return holdsForInstances(F, P, [&](const FunctionDecl &Instance) {
    return bodyRunsOnDevice(Instance, P.dialect().HasRelaxedConstexpr);
  });
}

/// Whether a copy of \p Type can be made and dropped on the device.
static bool isPlainData(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
  return !Type.isDestructedType() ||
         (Destructor && annotationOf(*Destructor).Device) ||
         topNamespaceOf(Class) == "Kokkos";
}

/// \p Edits have the body of \p F compiled for a further side.
static Fix forFurtherSide(Fix Edits, const FunctionDecl &F, const Program &P) {
  Edits.doubtIf(!Edits.empty() && hasInactiveCode(F, P),
                "code that this build skips may not suit both sides");
  return Edits;
}

/// Writes __host__ __device__ in the way that this build can compile.
static Fix markForBothSides(const LambdaExpr &Lambda, const Program &P) {
  const SourceText Source(P.context());
  const SourceRange Captures = Lambda.getIntroducerRange();
  const StringRef Whole =
      libraryMacroFor({true, true}, /*StartsLambda=*/true, P);
  if (Whole.empty())
    return {Source.insertAfter(Captures.getEnd(), " " + annotationFor(P))};
  // Under clang-tidy KOKKOS_FUNCTION is an attribute that cannot stand there.
  // The captures are all copies, but nvcc may need them named for this.
  const bool HasConstexprIf =
      containsStmt(Lambda.getBody(), Lambdas::Enter, [](const Stmt &S) {
        return isa<IfStmt>(S) && cast<IfStmt>(S).isConstexpr();
      });
  const CharSourceRange Range = Source.rangeOf(Captures);
  if (Range.isInvalid() ||
      (HasConstexprIf && !Lambda.explicit_captures().empty()))
    return {};
  return {FixItHint::CreateReplacement(Range, Whole)};
}

Fix annotateLambda(const LambdaExpr &Lambda, const Program &P) {
  const SourceText Source(P.context());
  const SourceLocation Bracket = Lambda.getIntroducerRange().getEnd();
  const bool HoldsHostObject =
      llvm::any_of(P.formsOf(Lambda), [&](const LambdaExpr *Form) {
        return llvm::any_of(Form->captures(), [&](const LambdaCapture &C) {
          return C.capturesThis() ||
                 (C.capturesVariable() &&
                  !isPlainData(
                      C.getCapturedVar()->getType().getNonReferenceType()));
        });
      });
  if (HoldsHostObject || !Source.isEditable(Bracket) ||
      Lambda.getExplicitTemplateParameters().size() ||
      !runsOnDevice(*Lambda.getCallOperator(), P))
    return {};
  if (mayAnnotate(Lambda, {true, true}, P) &&
      holdsForInstances(*Lambda.getCallOperator(), P, bodyRunsOnHost))
    return forFurtherSide(markForBothSides(Lambda, P),
                          *Lambda.getCallOperator(), P);
  // A __device__ lambda cannot serve the host, nor tell it its return type.
  const bool IsOnlyLaunched =
      !P.variableInitialisedBy(Lambda) &&
      holdsForInstances(*Lambda.getCallOperator(), P,
                        [](const FunctionDecl &F) {
                          return F.getReturnType()->isVoidType();
                        });
  const StringRef ForDevice = annotationFor(P, /*ForDeviceAlone=*/true);
  if (IsOnlyLaunched && !ForDevice.empty() &&
      mayAnnotate(Lambda, {false, true}, P))
    return forFurtherSide({Source.insertAfter(Bracket, " " + ForDevice)},
                          *Lambda.getCallOperator(), P);
  return {};
}

/// Where each declaration of \p F spells \p Attribute as \p Keyword; empty if
/// one of them does so within a macro.
template <class Attribute>
static SmallVector<SourceLocation, 2>
keywordsOf(const FunctionDecl &F, StringRef Keyword, const SourceText &Source) {
  SmallVector<SourceLocation, 2> Found;
  for (const FunctionDecl *D : writtenForm(F).redecls())
    for (const auto *Written : D->specific_attrs<Attribute>()) {
      if (Written->isImplicit() || Written->isInherited())
        continue;
      // The keyword is a macro; the project may have wrapped it in its own.
      SourceLocation Loc = Written->getLocation();
      while (Loc.isMacroID() && !Source.isEditable(Loc))
        Loc = Source.SM.getImmediateMacroCallerLoc(Loc);
      if (!Source.isEditable(Loc) || !Source.after(Loc).starts_with(Keyword))
        return {};
      Found.push_back(Loc);
    }
  return Found;
}

/// Whether the host can neither compile the body of \p F nor has a call of it.
static bool isForDeviceAlone(const FunctionDecl &F, const Program &P) {
  return !annotationFor(P, /*ForDeviceAlone=*/true).empty() &&
         holdsForInstances(F, P, [&](const FunctionDecl &Instance) {
           return !bodyRunsOnHost(Instance) &&
                  llvm::all_of(P.callsOf(Instance), [](const CallSite *Site) {
                    return Site->Caller && isDeviceOnly(*Site->Caller);
                  });
         });
}

Fix annotateFunction(const FunctionDecl &F, const Program &P) {
  const SourceText Source(P.context());
  if (isLambdaCallOperator(&F) || !runsOnDevice(F, P) ||
      (isa<CXXMethodDecl>(F) && cast<CXXMethodDecl>(F).isVirtual()))
    return {};
  Fix Edits;
  if (annotationOf(F).Host) {
    // A declaration without __host__ would then lack both.
    const auto Keywords = keywordsOf<CUDAHostAttr>(F, "__host__", Source);
    if (Keywords.size() == llvm::range_size(writtenForm(F).redecls()))
      for (const SourceLocation Host : Keywords)
        Edits.push_back(Source.insertAfter(Host, " __device__"));
    return forFurtherSide(Edits, F, P);
  }
  const bool IsForDevice = isForDeviceAlone(F, P);
  const StringRef Annotation = annotationFor(P, IsForDevice);
  const StringRef Macro =
      IsForDevice
          ? ""
          : annotationMacroAt(writtenForm(F).getFirstDecl()->getLocation(), P);
  for (const FunctionDecl *D : writtenForm(F).redecls()) {
    const CharSourceRange Start =
        Source.rangeOf({D->getInnerLocStart(), D->getLocation()});
    if (Start.isInvalid() || !Source.isEditable(D->getLocation()))
      return {};
    Edits.push_back(FixItHint::CreateInsertion(
        Start.getBegin(), (Macro.empty() ? Annotation : Macro).str() + " "));
  }
  return forFurtherSide(Edits, F, P);
}

Fix addHost(const FunctionDecl &F, const Program &P) {
  const SourceText Source(P.context());
  if (!holdsForInstances(F, P, bodyRunsOnHost))
    return {};
  if (isLambdaCallOperator(&F)) {
    const LambdaExpr *Lambda = P.lambdaOf(cast<CXXMethodDecl>(F).getParent());
    if (!Lambda || !mayAnnotate(*Lambda, {true, true}, P))
      return {};
  }
  Fix Edits;
  for (const SourceLocation Device :
       keywordsOf<CUDADeviceAttr>(F, "__device__", Source))
    Edits.push_back(Source.insertBefore(Device, "__host__ "));
  return forFurtherSide(Edits, F, P);
}

/// Another fix may add the same "()", so it is an edit of its own where there
/// is room for that.
static Fix beforeBody(const LambdaExpr &Lambda, const Twine &Text,
                      bool ReplacesBrace, const Program &P) {
  const SourceText Source(P.context());
  const SourceLocation Brace = Lambda.getBody()->getBeginLoc();
  if (!Source.isEditable(Brace))
    return {};
  const bool IsSpaced = Source.before(Brace).ends_with(" ");
  std::string Lead = isWhitespace(Source.before(Brace).back()) ? "" : " ";
  Fix Edits;
  if (!Lambda.hasExplicitParameters() && IsSpaced)
    Edits.push_back(FixItHint::CreateInsertion(
        Source.SM.getFileLoc(Brace).getLocWithOffset(-1), " ()"));
  else if (!Lambda.hasExplicitParameters())
    Lead = "() ";
  Edits.push_back(ReplacesBrace
                      ? FixItHint::CreateReplacement(Source.rangeOf(Brace),
                                                     (Lead + Text + " {").str())
                      : Source.insertBefore(Brace, Lead + Text + " "));
  return Edits;
}

Fix addReturnType(const LambdaExpr &Lambda, StringRef Type, const Program &P) {
  // So it follows whatever another fix inserts at the brace.
  return beforeBody(Lambda, "-> " + Type, /*ReplacesBrace=*/true, P);
}

Fix addMutable(const LambdaExpr &Lambda, const Program &P) {
  if (!Lambda.hasExplicitParameters())
    return beforeBody(Lambda, "mutable", /*ReplacesBrace=*/false, P);
  const SourceText Source(P.context());
  const SourceLocation Paren =
      Lambda.getCallOperator()->getFunctionTypeLoc().getRParenLoc();
  if (!Source.isEditable(Paren))
    return {};
  // clang wants an annotation that follows the parameters before "mutable".
  SourceLocation Last = Source.SM.getFileLoc(Paren);
  const CharSourceRange Head =
      Source.rangeOf({Paren, Lambda.getBody()->getBeginLoc()});
  if (Head.isValid())
    for (const Token &T : Source.tokensIn(Head))
      if (T.is(tok::raw_identifier) &&
          llvm::is_contained({"__host__", "__device__"}, T.getRawIdentifier()))
        Last = T.getLocation();
  return {Source.insertAfter(Last, " mutable")};
}

} // namespace gpulambda
