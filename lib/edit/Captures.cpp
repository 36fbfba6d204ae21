#include "edit/Captures.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"
#include "ast/Types.h"
#include "libraries/Handles.h"
#include "clang/Analysis/Analyses/ExprMutationAnalyzer.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda {
namespace {

/// What many fixes in one function would each work out again.
struct CaptureFixMemo {
  explicit CaptureFixMemo(const Program &) {}
  llvm::DenseMap<const Stmt *, bool> HasLabels;
  llvm::DenseMap<SourceLocation, llvm::StringMap<unsigned>> LastNumbers;
};

} // namespace

/// Whether a bitwise copy of \p Type serves device code as the original would.
static bool travelsToDevice(QualType Type) {
  if (Type->isReferenceType() || Type->isDependentType())
    return false;
  const CXXRecordDecl *Class =
      classOf(Type->getBaseElementTypeUnsafe()->getCanonicalTypeInternal());
  if (!Class || isViewOfData(Class))
    return true;
  if (!Class->hasDefinition() || Class->isPolymorphic() ||
      ownsHostState(Class) || obstacleToNaming(*Class) ||
      topNamespaceOf(Class) == "std" ||
      Class->hasUserDeclaredCopyConstructor() ||
      Class->hasUserDeclaredDestructor() ||
      Class->hasUserDeclaredMoveOperation())
    return false;
  return llvm::all_of(Class->fields(),
                      [](const FieldDecl *F) {
                        return travelsToDevice(F->getType());
                      }) &&
         llvm::all_of(Class->bases(), [](const CXXBaseSpecifier &B) {
           return travelsToDevice(B.getType());
         });
}

/// Whether a const copy of \p E would do as well, in \p Lambda.
static bool isOnlyRead(const Expr &E, const LambdaExpr &Lambda,
                       const Program &P) {
  // What a pointer points to may be written; the pointer is then still read.
  if (const auto *Cast = dyn_cast_or_null<CastExpr>(P.parentOf(E));
      Cast && Cast->getCastKind() == CK_LValueToRValue)
    return true;
  return !ExprMutationAnalyzer(*Lambda.getBody(), P.context()).isMutated(&E);
}

/// The statement before which locals for \p Lambda can be declared. The lambda
/// must be launched by it, for the values to be those that it would have read.
static SourceLocation declarationPoint(const LambdaExpr &Lambda,
                                       const Program &P) {
  const SourceText Source(P.context());
  const Stmt *S = &Lambda;
  const Stmt *Outer = nullptr;
  while ((Outer = P.parentOf(*S)) && isa<Expr, DeclStmt>(Outer))
    S = Outer;
  const SourceLocation Loc = Source.SM.getExpansionLoc(S->getBeginLoc());
  if (!isa_and_nonnull<CompoundStmt>(Outer) ||
      Outer->getBeginLoc().isMacroID() || !Source.isEditable(Loc))
    return {};
  auto [Entry, IsNew] = P.get<CaptureFixMemo>().HasLabels.try_emplace(Outer);
  if (IsNew)
    Entry->second =
        llvm::any_of(Outer->children(), llvm::IsaPred<SwitchCase, LabelStmt>);
  return Entry->second ? SourceLocation() : Loc;
}

/// A name that nothing in the translation unit has, nor an earlier fix gave in
/// the function of \p Lambda.
static std::string freshName(const Twine &Stem, const LambdaExpr &Lambda,
                             const Program &P) {
  IdentifierTable &Names = P.context().Idents;
  std::string Name = Stem.str();
  unsigned &Number =
      P.get<CaptureFixMemo>().LastNumbers
          [outermostFunction(*Lambda.getCallOperator()).getLocation()][Name];
  do
    Name = ++Number > 1 ? Stem.str() + std::to_string(Number) : Stem.str();
  while (Names.find(Name) != Names.end());
  return Name;
}

static FixItHint declare(SourceLocation Loc, ArrayRef<std::string> Declarations,
                         const SourceText &Source) {
  const std::string Break =
      Source.startsLine(Loc)
          ? (Source.lineEnd(Loc) + Source.indentation(Loc)).str()
          : " ";
  return FixItHint::CreateInsertion(Source.withLeadingComment(Loc),
                                    llvm::join(Declarations, Break) + Break);
}

static bool capturesAllByCopy(const LambdaExpr &Lambda) {
  return Lambda.getCaptureDefault() == LCD_ByCopy &&
         llvm::none_of(Lambda.explicit_captures(),
                       std::mem_fn(&LambdaCapture::capturesThis));
}

Fix copyMembersToLocals(const LambdaExpr &Lambda, const Program &P) {
  const SourceText Source(P.context());
  const SourceLocation Point = declarationPoint(Lambda, P);
  llvm::MapVector<StringRef, SmallVector<CharSourceRange>> Uses;
  bool IsSafe = Point.isValid() && !Lambda.isGenericLambda();
  llvm::DenseSet<SourceLocation> Seen;
  for (const LambdaExpr *Form : P.formsOf(Lambda)) {
    if (Form->getLambdaClass()->isDependentContext())
      continue;
    forEachStmt(Form->getBody(), Lambdas::Enter, [&](const Stmt &S) {
      const Stmt *User = isa<CXXThisExpr>(S) ? P.parentOf(S) : &S;
      if (User == &S)
        return;
      while (isa_and_nonnull<ImplicitCastExpr>(User))
        User = P.parentOf(*User);
      const auto *Member = dyn_cast_or_null<MemberExpr>(User);
      const auto *Field =
          Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
      const CharSourceRange Range =
          Field ? Source.rangeOf(Member->getSourceRange()) : CharSourceRange();
      IsSafe &= Range.isValid() && Source.isEditable(Member->getMemberLoc()) &&
                !Member->hasQualifier() && !Field->getType()->isArrayType() &&
                travelsToDevice(Member->getType()) &&
                isOnlyRead(*Member, *Form, P);
      if (IsSafe && Seen.insert(Range.getBegin()).second)
        Uses[Field->getName()].push_back(Range);
    });
  }
  const auto *Explicit = llvm::find_if(
      Lambda.explicit_captures(), std::mem_fn(&LambdaCapture::capturesThis));
  const bool NamesThis = Explicit != Lambda.explicit_capture_end();
  if (!IsSafe || Uses.empty() ||
      (!capturesAllByCopy(Lambda) &&
       !(NamesThis && Lambda.getCaptureDefault() == LCD_None &&
         Source.isEditable(Explicit->getLocation()))))
    return {};

  Fix Edits;
  SmallVector<std::string> Declarations;
  SmallVector<std::string> Names;
  for (const auto &[Member, Ranges] : Uses) {
    Names.push_back(freshName("local_" + Member.trim('_'), Lambda, P));
    Declarations.push_back("auto " + Names.back() + " = this->" + Member.str() +
                           ";");
    for (const CharSourceRange Range : Ranges)
      Edits.push_back(FixItHint::CreateReplacement(Range, Names.back()));
  }
  if (NamesThis)
    Edits.push_back(FixItHint::CreateReplacement(
        Source.rangeOf(Explicit->getLocation()), llvm::join(Names, ", ")));
  Edits.push_back(declare(Point, Declarations, Source));
  return Edits;
}

Fix captureObject(const LambdaExpr &Lambda, const Program &P) {
  const SourceText Source(P.context());
  bool IsSafe = P.context().getLangOpts().CPlusPlus17;
  for (const LambdaExpr *Form : P.formsOf(Lambda))
    if (!Form->getLambdaClass()->isDependentContext())
      forEachStmt(Form->getBody(), Lambdas::Enter, [&](const Stmt &S) {
        const auto *Member = dyn_cast<MemberExpr>(&S);
        const auto *This = Member
                               ? dyn_cast<CXXThisExpr>(
                                     Member->getBase()->IgnoreParenImpCasts())
                               : nullptr;
        if (!This)
          return;
        const auto *Method = dyn_cast<CXXMethodDecl>(Member->getMemberDecl());
        IsSafe &=
            travelsToDevice(This->getType()->getPointeeType()) &&
            (Method ? Method->isConst() &&
                          isCallableOnDevice(*Method, P.hasRelaxedConstexpr())
                    : isOnlyRead(*Member, *Form, P));
      });
  if (!IsSafe)
    return {};
  for (const LambdaCapture &Capture : Lambda.explicit_captures())
    if (Capture.capturesThis())
      return Source.isEditable(Capture.getLocation())
                 ? Fix{Source.insertBefore(Capture.getLocation(), "*")}
                 : Fix();
  if (!capturesAllByCopy(Lambda))
    return {};
  if (Source.isEditable(Lambda.getCaptureDefaultLoc()))
    return {Source.insertAfter(Lambda.getCaptureDefaultLoc(), ", *this")};
  const CharSourceRange Macro =
      Source.rangeOf(Source.SM.getFileLoc(Lambda.getBeginLoc()));
  if (Source.text(Macro) == "KOKKOS_LAMBDA" &&
      P.isDefined("KOKKOS_CLASS_LAMBDA"))
    return {FixItHint::CreateReplacement(Macro, "KOKKOS_CLASS_LAMBDA")};
  return {};
}

Fix captureByValue(const LambdaExpr &Lambda, const Program &P) {
  const SourceText Source(P.context());
  bool IsSafe = !Lambda.isGenericLambda() && !P.variableInitialisedBy(Lambda);
  bool HasInstance = false;
  for (const LambdaExpr *Form : P.formsOf(Lambda)) {
    if (Form->getLambdaClass()->isDependentContext())
      continue;
    HasInstance = true;
    forEachStmt(Form->getBody(), Lambdas::Enter, [&](const Stmt &S) {
      const auto *Ref = dyn_cast<DeclRefExpr>(&S);
      IsSafe &= !isa<CXXThisExpr, RecoveryExpr>(S);
      if (Ref && Ref->refersToEnclosingVariableOrCapture() &&
          !Form->getCallOperator()->Encloses(Ref->getDecl()->getDeclContext()))
        IsSafe &= travelsToDevice(Ref->getType()) && isOnlyRead(*Ref, *Form, P);
    });
  }
  Fix Edits;
  if (Lambda.getCaptureDefault() == LCD_ByRef) {
    IsSafe &= Source.isEditable(Lambda.getCaptureDefaultLoc()) &&
              Lambda.explicit_captures().empty();
    Edits.push_back(FixItHint::CreateReplacement(
        Source.rangeOf(Lambda.getCaptureDefaultLoc()), "="));
  }
  for (const LambdaCapture &Capture : Lambda.explicit_captures()) {
    if (Capture.getCaptureKind() != LCK_ByRef)
      continue;
    // After "=" a capture by name may only be a reference.
    const SourceLocation Name = Source.SM.getFileLoc(Capture.getLocation());
    IsSafe &= Source.isEditable(Capture.getLocation()) &&
              Source.before(Name).ends_with("&") &&
              Lambda.getCaptureDefault() == LCD_None;
    Edits.push_back(FixItHint::CreateRemoval(
        CharSourceRange::getCharRange(Name.getLocWithOffset(-1), Name)));
  }
  return IsSafe && HasInstance ? Edits : Fix();
}

/// Has \p Lambda capture "Type Name = Value;" in the place of \p Var, if each
/// use of that is followed by \p Bracket.
static Fix captureInstead(const LambdaExpr &Lambda, const VarDecl &Var,
                          StringRef Bracket, const Twine &Type,
                          StringRef Suffix, const Twine &Value,
                          const Program &P) {
  const SourceText Source(P.context());
  const SourceLocation Point = declarationPoint(Lambda, P);
  bool IsSafe = Point.isValid() && !P.variableInitialisedBy(Lambda) &&
                !Var.isInitCapture();
  SmallVector<CharSourceRange> Uses;
  forEachStmt(Lambda.getBody(), Lambdas::Enter, [&](const Stmt &S) {
    const auto *Ref = dyn_cast<DeclRefExpr>(&S);
    if (!Ref || Ref->getDecl()->getLocation() != Var.getLocation())
      return;
    Uses.push_back(Source.rangeOf(Ref->getSourceRange()));
    IsSafe &= Uses.back().isValid() &&
              Source.after(Uses.back().getEnd()).ltrim().starts_with(Bracket);
  });
  for (const LambdaCapture &Capture : Lambda.explicit_captures())
    if (Capture.capturesVariable() &&
        Capture.getCapturedVar()->getLocation() == Var.getLocation()) {
      Uses.push_back(Source.rangeOf(Capture.getLocation()));
      IsSafe &= Uses.back().isValid() && Capture.getCaptureKind() == LCK_ByCopy;
    }
  if (!IsSafe || Lambda.getCaptureDefault() == LCD_ByRef ||
      !Var.hasLocalStorage())
    return {};
  const std::string Name =
      freshName(Var.getName().rtrim('_') + Suffix, Lambda, P);
  Fix Edits = {
      declare(Point, {(Type + Name + " = " + Value + ";").str()}, Source)};
  for (const CharSourceRange Use : Uses)
    Edits.push_back(FixItHint::CreateReplacement(Use, Name));
  return Edits;
}

Fix captureRawPointer(const LambdaExpr &Lambda, const VarDecl &Vector,
                      const Program &P) {
  if (!isNamed(classOf(Vector.getType()), "thrust", "device_vector"))
    return {};
  return captureInstead(
      Lambda, Vector, "[", "auto *", "_data",
      "thrust::raw_pointer_cast(" + Vector.getName() + ".data())", P);
}

Fix captureMatXView(const LambdaExpr &Lambda, const VarDecl &Tensor,
                    const Program &P) {
  return captureInstead(Lambda, Tensor, "(",
                        "matx::detail::base_type_t<std::decay_t<decltype(" +
                            Tensor.getName() + ")>> ",
                        "_view", Tensor.getName(), P);
}

Fix listCaptures(const LambdaExpr &Lambda, ArrayRef<const VarDecl *> Variables,
                 const Program &P) {
  const SourceText Source(P.context());
  if (!Source.isEditable(Lambda.getCaptureDefaultLoc()) ||
      llvm::any_of(Lambda.implicit_captures(),
                   std::mem_fn(&LambdaCapture::capturesThis)) ||
      (isa<CXXMethodDecl>(outermostFunction(*Lambda.getCallOperator())) &&
       Lambda.explicit_captures().empty()))
    return {};
  return {FixItHint::CreateReplacement(
      Source.rangeOf(Lambda.getCaptureDefaultLoc()),
      llvm::join(llvm::map_range(Variables, nameOf), ", "))};
}

} // namespace gpulambda
