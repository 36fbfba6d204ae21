#include "edit/Captures.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"
#include "ast/Parents.h"
#include "ast/Types.h"
#include "edit/InsertionScope.h"
#include "edit/Mutations.h"
#include "edit/UnseenCode.h"
#include "libraries/Handles.h"
#include "source/Pragmas.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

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
static bool travelsToDevice(QualType Type, const Program &P) {
  if (Type->isReferenceType() || Type->isDependentType())
    return false;
  const CXXRecordDecl *Class =
      classOf(Type->getBaseElementTypeUnsafe()->getCanonicalTypeInternal());
  if (!Class || listing(&Description::Views, Class, P.descriptions()))
    return true;
  if (!Class->hasDefinition() || Class->isPolymorphic() ||
      ownsHostState(Class, P) || obstacleToNaming(*Class) ||
      topNamespaceOf(Class) == "std" ||
      Class->hasUserDeclaredCopyConstructor() ||
      Class->hasUserDeclaredDestructor() ||
      Class->hasUserDeclaredMoveOperation())
    return false;
  return llvm::all_of(Class->fields(),
                      [&](const FieldDecl *F) {
                        return travelsToDevice(F->getType(), P);
                      }) &&
         llvm::all_of(Class->bases(), [&](const CXXBaseSpecifier &B) {
           return travelsToDevice(B.getType(), P);
         });
}

/// Whether a jump from outside of \p S may land within it.
static bool hasJumpTarget(const Stmt *S, bool IsInSwitch) {
  return S &&
         (isa<LabelStmt>(S) || (isa<SwitchCase>(S) && !IsInSwitch) ||
          (!isa<Expr>(S) && llvm::any_of(S->children(), [&](const Stmt *Inner) {
            return hasJumpTarget(Inner, IsInSwitch || isa<SwitchStmt>(S));
          })));
}

/// Where locals for \p Lambda can be declared: before its statement.
static SourceLocation declarationPoint(const LambdaExpr &Lambda,
                                       const Program &P) {
  const SourceText Source(P.context());
  const Stmt &S = statementOf(Lambda, P);
  const Stmt *Outer = P.parentOf(S);
  const SourceLocation Loc = Source.SM.getExpansionLoc(S.getBeginLoc());
  if (!isa_and_nonnull<CompoundStmt>(Outer) || isa<ReturnStmt>(S) ||
      Outer->getBeginLoc().isMacroID() || !Source.isEditable(Loc))
    return {};
  auto [Entry, IsNew] = P.get<CaptureFixMemo>().HasLabels.try_emplace(Outer);
  if (IsNew)
    Entry->second = hasJumpTarget(Outer, /*IsInSwitch=*/false);
  return Entry->second ? SourceLocation() : Loc;
}

/// Notes what speaks against giving \p Lambda copies of \p Copied.
static void weighCopies(Fix &Edits, ArrayRef<const ValueDecl *> Copied,
                        const LambdaExpr &Lambda, const Program &P) {
  // The most that every CUDA version and GPU takes.
  constexpr int64_t ParameterBytes = 4096;
  int64_t Bytes = 0;
  for (const ValueDecl *D : Copied) {
    Edits.doubtIf(mayChangeBeforeLaunch(*D, Lambda, P),
                  "'" + nameOf(D) + "' may change before the launch");
    Bytes += P.context()
                 .getTypeSizeInCharsIfKnown(D->getType().getNonReferenceType())
                 .value_or(CharUnits())
                 .getQuantity();
  }
  Edits.doubtIf(Bytes > ParameterBytes,
                "the copy may be too large for a kernel's parameters");
}

/// Notes if code that this build skips in \p Lambda has a name that matters.
static void weighUnseen(Fix &Edits, const LambdaExpr &Lambda, const Program &P,
                        llvm::function_ref<bool(StringRef)> Matters) {
  for (const auto &Name : unseenNames(Lambda, P))
    Edits.doubtIf(Matters(Name.getKey()),
                  "code that this build skips uses '" + Name.getKey() + "'");
}

static void weighUnseenMembers(Fix &Edits, const LambdaExpr &Lambda,
                               const Program &P) {
  const auto *Own = dyn_cast<CXXRecordDecl>(
      outermostFunction(*Lambda.getCallOperator()).getDeclContext());
  weighUnseen(Edits, Lambda, P, [&](StringRef Name) {
    return Name == "this" ||
           findInHierarchy(Own, [&](const CXXRecordDecl &Class) {
             return !Class.lookup(&P.context().Idents.get(Name)).empty();
           });
  });
}

/// A name that nothing in the translation unit has, nor an earlier fix gave in
/// the function of \p Lambda.
static std::string freshName(const Twine &Stem, const LambdaExpr &Lambda,
                             const Program &P) {

  std::string Name = Stem.str();
  unsigned &Number =
      P.get<CaptureFixMemo>().LastNumbers
          [outermostFunction(*Lambda.getCallOperator()).getLocation()][Name];
  do
    Name = ++Number > 1 ? Stem.str() + std::to_string(Number) : Stem.str();
  while (isSpelledInUnit(Name, P));
  return Name;
}

static void declare(Fix &Edits, SourceLocation Loc,
                    ArrayRef<std::string> Declarations, const Program &P) {
  const SourceText Source(P.context());
  const std::string Break =
      Source.startsLine(Loc)
          ? (Source.lineEnd(Loc) + Source.indentation(Loc)).str()
          : " ";
  Edits.push_back(FixItHint::CreateInsertion(
      Source.withLeadingComment(Loc), llvm::join(Declarations, Break) + Break));
  // A macro before the statement may stand for a pragma.
  Edits.doubtIf(hasPragma(P.tokens().textLeadingTo(Loc), PragmaReach::Next) ||
                    P.tokens().tokensLeadingTo(Loc).size() > 1,
                "it comes between a pragma and its statement");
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
  Fix Edits;
  llvm::DenseSet<SourceLocation> Seen;
  for (const LambdaExpr *Form : P.formsOf(Lambda)) {
    if (Form->getLambdaClass()->isDependentContext())
      continue;
    llvm::SmallSetVector<const ValueDecl *, 4> Copied;
    forEachStmt(Form->getBody(), Lambdas::Enter, [&](const Stmt &S) {
      if (!isa<CXXThisExpr>(S))
        return;
      const auto *Member =
          dyn_cast_or_null<MemberExpr>(userOf<ImplicitCastExpr>(S, P));
      const auto *Field =
          Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
      const CharSourceRange Range =
          Field ? Source.rangeOf(Member->getSourceRange()) : CharSourceRange();
      IsSafe &= Range.isValid() && Source.isEditable(Member->getMemberLoc()) &&
                !Member->hasQualifier() && !Field->getType()->isArrayType() &&
                travelsToDevice(Member->getType(), P) && isOnlyRead(*Member, P);
      if (IsSafe)
        Copied.insert(Field);
      if (IsSafe && Seen.insert(Range.getBegin()).second)
        Uses[Field->getName()].push_back(Range);
    });
    weighCopies(Edits, Copied.getArrayRef(), *Form, P);
  }
  const auto *Explicit = llvm::find_if(
      Lambda.explicit_captures(), std::mem_fn(&LambdaCapture::capturesThis));
  const bool NamesThis = Explicit != Lambda.explicit_capture_end();
  if (!IsSafe || Uses.empty() ||
      (!capturesAllByCopy(Lambda) &&
       !(NamesThis && Lambda.getCaptureDefault() == LCD_None &&
         Source.isEditable(Explicit->getLocation()))))
    return {};

  weighUnseenMembers(Edits, Lambda, P);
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
  declare(Edits, Point, Declarations, P);
  return Edits;
}

static Fix spellCopyOfThis(const LambdaExpr &Lambda, const Program &P) {
  const SourceText Source(P.context());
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

Fix captureObject(const LambdaExpr &Lambda, const Program &P) {
  Fix Edits = spellCopyOfThis(Lambda, P);
  bool IsSafe = P.context().getLangOpts().CPlusPlus17;
  for (const LambdaExpr *Form : P.formsOf(Lambda)) {
    if (Form->getLambdaClass()->isDependentContext())
      continue;
    llvm::SmallSetVector<const ValueDecl *, 4> Copied;
    forEachStmt(Form->getBody(), Lambdas::Enter, [&](const Stmt &S) {
      const auto *Member = dyn_cast<MemberExpr>(&S);
      const Expr *This =
          Member ? Member->getBase()->IgnoreParenImpCasts() : nullptr;
      if (!isa_and_nonnull<CXXThisExpr>(This))
        return;
      const QualType Object = This->getType()->getPointeeType();
      const auto *Method = dyn_cast<CXXMethodDecl>(Member->getMemberDecl());
      IsSafe &= travelsToDevice(Object, P) &&
                (Method ? Method->isConst() &&
                              isCallableOnDevice(
                                  *Method, P.dialect().HasRelaxedConstexpr)
                        : isOnlyRead(*Member, P));
      findInHierarchy(classOf(Object), [&](const CXXRecordDecl &Class) {
        Copied.insert(Class.field_begin(), Class.field_end());
        return false;
      });
    });
    if (IsSafe)
      weighCopies(Edits, Copied.getArrayRef(), *Form, P);
  }
  weighUnseenMembers(Edits, Lambda, P);
  return IsSafe ? Edits : Fix();
}

/// The variable outside of \p Lambda that \p Name refers to, if any.
static const ValueDecl *outerVariable(const DeclRefExpr &Name,
                                      const LambdaExpr &Lambda) {
  const ValueDecl *D = Name.getDecl();
  const bool IsOwn = Lambda.getCallOperator()->Encloses(D->getDeclContext());
  if (IsOwn && D->isInitCapture() && D->getType()->isReferenceType() &&
      D->getDeclContext() == Lambda.getCallOperator()) {
    const ValueDecl *Bound = namedObject(cast<VarDecl>(D)->getInit());
    return Bound ? Bound : D;
  }
  return !IsOwn && Name.refersToEnclosingVariableOrCapture() ? D : nullptr;
}

Fix captureByValue(const LambdaExpr &Lambda, const Program &P) {
  const SourceText Source(P.context());
  Fix Edits;
  bool IsSafe = !Lambda.isGenericLambda() && !P.variableInitialisedBy(Lambda);
  bool HasInstance = false;
  for (const LambdaExpr *Form : P.formsOf(Lambda)) {
    if (Form->getLambdaClass()->isDependentContext())
      continue;
    HasInstance = true;
    llvm::SmallSetVector<const ValueDecl *, 4> Copied;
    forEachStmt(Form->getBody(), Lambdas::Enter, [&](const Stmt &S) {
      const auto *Ref = dyn_cast<DeclRefExpr>(&S);
      IsSafe &= !isa<CXXThisExpr, RecoveryExpr>(S);
      if (const ValueDecl *Outer =
              Ref && IsSafe ? outerVariable(*Ref, *Form) : nullptr) {
        IsSafe = travelsToDevice(Ref->getType(), P) && isOnlyRead(*Ref, P);
        Copied.insert(Outer);
      }
    });
    weighCopies(Edits, Copied.getArrayRef(), *Form, P);
  }
  weighUnseen(Edits, Lambda, P, [&](StringRef Name) {
    return isLocalName(Name, outermostFunction(*Lambda.getCallOperator()), P);
  });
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
  Fix Edits;
  declare(Edits, Point, {(Type + Name + " = " + Value + ";").str()}, P);
  weighUnseen(Edits, Lambda, P,
              [&](StringRef Unseen) { return Unseen == Var.getName(); });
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
