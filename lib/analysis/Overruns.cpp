#include "analysis/Overruns.h"
#include "analysis/Assignments.h"
#include "analysis/ChangedVariables.h"
#include "analysis/MismatchedEnds.h"
#include "analysis/WrittenSizes.h"
#include "analysis/WrongSizeofs.h"
#include "ast/Instances.h"
#include "ast/Layout.h"
#include "ast/Parents.h"
#include "clang/Basic/SourceManager.h"
#include <set>

namespace gpulambda {
namespace {

/// A constant times other numbers.
struct Product {
  int64_t Constant = 1;
  /// The identity of each, and whether it may be 1.
  std::multiset<std::pair<size_t, bool>> Factors;
  bool IsSteady = true, IsOfMembers = true;

  /// It may stand for any further factor of another product.
  bool HasUnitFactor = false;

  bool exceeds(const Product &Other) const {
    const auto IsFurther = [&](const auto &Factor) {
      return !Factor.second && !Other.HasUnitFactor &&
             Factors.count(Factor) > Other.Factors.count(Factor);
    };
    // A member may change, but hardly gives up one of its factors to another.
    const bool HasFurther = llvm::any_of(Factors, IsFurther);
    return (Other.IsSteady || (Other.IsOfMembers && HasFurther)) &&
           Constant >= Other.Constant &&
           std::includes(Factors.begin(), Factors.end(), Other.Factors.begin(),
                         Other.Factors.end()) &&
           (Constant > Other.Constant || HasFurther);
  }
};

/// Equal for the same text, if its numbers are the same variables or members.
llvm::hash_code identityOf(const Expr &E, const Program &P) {
  llvm::hash_code Hash = llvm::hash_value(spellingOf(E, P));
  forEachStmt(&E, Lambdas::Skip, [&](const Stmt &S) {
    if (const ValueDecl *Named = namedBy(S);
        Named && !Named->getType()->getPointeeCXXRecordDecl() &&
        !Named->getType().getNonReferenceType()->isRecordType())
      Hash = llvm::hash_combine(Hash, Named->getCanonicalDecl());
  });
  return Hash;
}

/// Whether \p Number is a local variable that nothing changes from here on.
bool isSettled(const Expr &Number, const Program &P) {
  const VarDecl *Var = asVariable(Number);
  if (!Var || !Var->hasLocalStorage() || Var->getType()->isReferenceType())
    return false;
  const auto Around = outwardsFrom(Number, P);
  return llvm::all_of(changesOf(*Var, P), [&](const Stmt *Change) {
    const Stmt *Parent = P.parentOf(*Change);
    const auto *Unary = dyn_cast_or_null<UnaryOperator>(Parent);
    return isa_and_nonnull<BinaryOperator, UnaryOperator>(Parent) &&
           !(Unary && Unary->getOpcode() == UO_AddrOf) &&
           !cast<DeclRefExpr>(Change)->refersToEnclosingVariableOrCapture() &&
           P.sources().isBeforeInTranslationUnit(Change->getBeginLoc(),
                                                 Number.getBeginLoc()) &&
           llvm::none_of(Around, [&](const Stmt *S) {
             return isLoop(S) && encloses(*S, *Change, P);
           });
  });
}

/// Empty unless it is a size in bytes whose factors are whole numbers.
std::optional<Product> productOf(ArrayRef<const Expr *> Factors, int64_t Unit,
                                 const Program &P) {
  const WrittenSize Size(Factors, Unit, P);
  // Without a sizeof it may be a number of elements, which is another mistake.
  if (Size.Constant <= 0 || !Size.HasSizeof)
    return std::nullopt;
  Product Result{Size.Constant};
  Result.HasUnitFactor = Size.HasUnitFactor;
  for (const Expr *Factor : Size.Factors) {
    if (!Factor->getType()->isIntegerType() ||
        Factor->getType()->isBooleanType())
      return std::nullopt;
    Result.Factors.emplace(identityOf(*Factor, P),
                           P.get<Assignments>().mayBeOne(*Factor));
    Result.IsSteady &=
        P.get<Assignments>().isSteady(*Factor) || isSettled(*Factor, P);
    Result.IsOfMembers &= isa<MemberExpr>(Factor);
  }
  return Result;
}

/// Whether a size of \p Bytes can mean nothing beyond \p Var. The members that
/// follow one are often copied with it.
bool isAlone(const DeclaratorDecl &Var, const Expr &Bytes) {
  // The flow analysis has the other pointers, and a fix for them.
  if (isa<VarDecl>(Var))
    return Var.getType()->isArithmeticType() ||
           Var.getType()->isVoidPointerType();
  const UnaryExprOrTypeTraitExpr *Sizeof = asSizeof(Bytes.IgnoreParenCasts());
  return Var.getType()->isArithmeticType() && Sizeof &&
         Sizeof->getTypeOfArgument()->isArithmeticType();
}

std::optional<Overrun> overrunOf(const Expr &End, const Expr &Bytes,
                                 const Product &Used, const FunctionDecl *User,
                                 const Program &P) {
  const auto Found = [&](SourceLocation Made, const Product &Has) {
    return Used.Factors.empty()
               ? Overrun{&End, Made, Used.Constant, Has.Constant}
               : Overrun{&End, Made};
  };
  if (const Expr *Object = addressedBy(End)) {
    const DeclaratorDecl *Var = namedObject(Object);
    const Product Has{sizeOf(Object->getType(), P.context())};
    if (Var && !Var->getType()->isReferenceType() && isAlone(*Var, Bytes) &&
        (Used.exceeds(Has) ||
         (Var->getType()->isPointerType() && !Used.Factors.empty())))
      return Found(Var->getLocation(), Has);
    return std::nullopt;
  }
  const Expr &Pointer = *End.IgnoreParenCasts();
  const ValueDecl *Named = namedBy(Pointer);
  if (!Named || !Named->getType()->isPointerType())
    return std::nullopt;
  std::optional<Overrun> Result;
  for (const Allocation &Made : P.get<Assignments>().allocationsOf(*Named)) {
    const std::optional<Product> Has = productOf(Made.Factors, Made.Unit, P);
    if (!Has || !Used.exceeds(*Has))
      return std::nullopt;
    // A constant size may be that of a placeholder.
    if (!enclosingFunction(*Named) &&
        (mayBeReplaced(Made, User) ||
         Has->Factors.empty() != Used.Factors.empty()))
      return std::nullopt;
    if (!Made.Pointer || identityOf(*Made.Pointer, P) == identityOf(Pointer, P))
      Result = Found(Made.Site->getBeginLoc(), *Has);
  }
  return Result;
}

} // namespace

std::optional<Overrun> overrunIn(const Call &C, const MemoryCall &Written,
                                 const Program &P) {
  const FunctionDecl *User = Written.Caller;
  if (Written.allocates() || !User || branchesOnItsArguments(*User, P) ||
      wrongSizeofIn(Written, P) || hasMismatchedEnds(Written, P))
    return std::nullopt;
  if (const std::optional<Product> Used = productOf(Written.Bytes, 1, P))
    for (const StringRef Meaning : {"to", "from"})
      if (const Expr *End = Written.Known.argument(Meaning, C))
        if (const std::optional<Overrun> Found =
                overrunOf(*End, *Written.Bytes, *Used, User, P))
          return Found;
  return std::nullopt;
}

} // namespace gpulambda
