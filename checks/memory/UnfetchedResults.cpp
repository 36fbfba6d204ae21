#include "checks/memory/UnfetchedResults.h"
#include "analysis/Assignments.h"
#include "analysis/Dimensions.h"
#include "analysis/MemoryCalls.h"
#include "ast/DroppedStatements.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "ast/Mentions.h"
#include "ast/Parents.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda {

/// Whether \p Var is a vector that is given only its size.
static bool isBlankVector(const VarDecl &Var) {
  const auto *Made = dyn_cast_or_null<CXXConstructExpr>(
      Var.getInit() ? Var.getInit()->IgnoreImplicit() : nullptr);
  return Made &&
         isNamed(Made->getConstructor()->getParent(), "std", "vector") &&
         Made->getNumArgs() && Made->getArg(0)->getType()->isIntegerType() &&
         llvm::all_of(llvm::drop_begin(Made->arguments()),
                      llvm::IsaPred<CXXDefaultArgExpr>);
}

static bool isBlank(const VarDecl &Var) {
  return Var.isLocalVarDecl() && Var.hasLocalStorage() &&
         !Var.isExceptionVariable() && !Var.getType().hasQualifiers() &&
         (Var.getType()->isArithmeticType()
              ? !Var.getInit() ||
                    (Var.getInit()->getBeginLoc().isFileID() &&
                     isWrittenAsZero(*Var.getInit(), Var.getASTContext()))
              : isBlankVector(Var));
}

static bool isScaled(const Expr &Number, const Program &P) {
  const auto *Update =
      dyn_cast_or_null<CompoundAssignOperator>(P.parentOf(Number));
  return Update && Update->getLHS() == &Number &&
         llvm::is_contained({BO_MulAssign, BO_DivAssign}, Update->getOpcode());
}

/// The number that is read where \p Name stands: itself, or one of its
/// elements.
static const Expr *numberReadAt(const Expr &Name, const Program &P) {
  const auto *Indexed = dyn_cast_or_null<CXXOperatorCallExpr>(P.parentOf(Name));
  const Expr *Number =
      Indexed && Indexed->getOperator() == OO_Subscript ? Indexed : &Name;
  return Number->getType()->isArithmeticType() &&
                 (isReadingCast(P.parentOf(*Number)) || isScaled(*Number, P))
             ? Number
             : nullptr;
}

/// A test compares its result with the zeros that it expects, often by a macro
/// that takes them by reference.
static bool mayBeExpected(const Expr &Element, const Program &P) {
  if (!cast<Expr>(P.parentOf(Element))->isPRValue())
    return true;
  const auto *Test =
      dyn_cast_or_null<BinaryOperator>(userOf<CastExpr, ParenExpr>(Element, P));
  return Test && (Test->isComparisonOp() || Test->getOpcode() == BO_Sub) &&
         !Test->getRHS()->isEvaluatable(P.context());
}

/// An integer that stays 0 is often a status, an index or a mode, but hardly
/// a term of a sum, or what is printed.
static bool isShownOrSummed(const Expr &Number, const Program &P) {
  const Stmt *User = userOf<CastExpr, ParenExpr>(Number, P);
  if (const auto *Sum = dyn_cast_or_null<CompoundAssignOperator>(User))
    return Sum->getOpcode() == BO_AddAssign;
  const std::optional<Call> C = callGiven(Number, P);
  return C && (nameOf(C->Callee).ends_with("printf") ||
               C->Callee->getOverloadedOperator() == OO_LessLess);
}

static bool asksForSize(const Expr &Name, const Program &P) {
  const Stmt *User = P.parentOf(Name);
  const Stmt *Member = isReadingCast(User) ? P.parentOf(*User) : nullptr;
  return Member && nameOf(namedBy(*Member)) == "size";
}

/// A function that is given such a buffer may have the device fill it.
static bool isOwnDeviceBuffer(const ValueDecl &Buffer, const FunctionDecl &F,
                              const Program &P) {
  return Buffer.getDeclContext() == &F &&
         llvm::any_of(mentionsOf(Buffer, F, P), [&](const Expr *Name) {
           const std::optional<Call> C = callGiven<UnaryOperator>(*Name, P);
           return C &&
                  runtimeFunction(*C->Callee, P).Space == MemorySpace::Device;
         });
}

static bool holdsOneNumber(const ValueDecl &Buffer, const FunctionDecl &F,
                           const Program &P) {
  const ArrayRef<Allocation> All = P.get<Assignments>().allocationsOf(Buffer);
  return Buffer.getDeclContext() == &F && All.size() == 1 &&
         All[0].Factors.size() == 1 &&
         asSizeof(&definitionOf(*All[0].Factors[0], P)) &&
         fixedValueOf(*All[0].Factors[0], P) ==
             sizeOf(Buffer.getType()->getPointeeType(), P.context());
}

/// Whether \p F only frees \p Buffer after \p Launch. Unless it \p MayBeInput,
/// nothing may copy to it either.
static bool isLeftUnused(const ValueDecl &Buffer, const Expr &Launch,
                         bool MayBeInput, const FunctionDecl &F,
                         const Program &P) {
  return llvm::none_of(mentionsOf(Buffer, F, P), [&](const Expr *Name) {
    const std::optional<Call> C = callGiven(*Name, P);
    const RuntimeFunction Known =
        C ? runtimeFunction(*C->Callee, P) : RuntimeFunction();
    return (C && !MayBeInput && Known.argument("from", *C)) ||
           (Known.Does != Effect::Frees &&
            P.sources().isBeforeInTranslationUnit(Launch.getEndLoc(),
                                                  Name->getBeginLoc()));
  });
}

static const Expr *resultBefore(const DeclRefExpr &Name,
                                ArrayRef<Call> Launches, const FunctionDecl &F,
                                const Program &P) {
  const Expr &Read = *numberReadAt(Name, P);
  const bool HasValue = asVariable(Name)->hasInit();
  if (HasValue && &Read == &Name && Read.getType()->isIntegerType() &&
      !isShownOrSummed(Read, P))
    return nullptr;
  const Expr *Last = nullptr;
  for (const Call &Launch : Launches)
    for (auto [Arg, Param] :
         llvm::zip(Launch.Args, Launch.Callee->parameters()))
      if (const DeclaratorDecl *Buffer = namedObject(Arg);
          Buffer && !isa<ParmVarDecl>(Buffer) &&
          Param->getType()->isPointerType() &&
          P.context().hasSameType(Param->getType()->getPointeeType(),
                                  Read.getType()) &&
          P.sources().isBeforeInTranslationUnit(Launch.Site->getEndLoc(),
                                                Read.getBeginLoc()) &&
          (isa<CUDAKernelCallExpr>(Launch.Site) ||
           (!HasValue &&
            !Param->getType()->getPointeeType().isConstQualified() &&
            isOwnDeviceBuffer(*Buffer, F, P))) &&
          isLeftUnused(*Buffer, *Launch.Site, !HasValue, F, P) &&
          // A number that stays 0 is often meant.
          (!HasValue || &Read != &Name || holdsOneNumber(*Buffer, F, P)))
        Last = Arg;
  return Last;
}

SmallVector<UnfetchedResult> unfetchedResultsIn(const FunctionDecl &F,
                                                const Program &P) {
  SmallVector<Call> Launches;
  // Null once it may have been set.
  llvm::SmallMapVector<const VarDecl *, const DeclRefExpr *, 2> FirstReads;
  forEachEvaluatedStmt(F, Lambdas::Enter, [&](const Stmt &S) {
    if (const std::optional<Call> C = asCall(S);
        C && (isa<CUDAKernelCallExpr>(S) ||
              (!C->Object && !isLibraryCode(*C->Callee))))
      Launches.push_back(*C);
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    const VarDecl *Var = Name ? asVariable(S) : nullptr;
    if (!Var || Var->getDeclContext() != &F || !isBlank(*Var) ||
        asksForSize(*Name, P))
      return;
    const DeclRefExpr *&First = FirstReads.insert({Var, Name}).first->second;
    if (const Expr *Number = numberReadAt(*Name, P);
        !Number || (Number != Name && mayBeExpected(*Number, P)))
      First = nullptr;
  });
  SmallVector<UnfetchedResult> Found;
  for (const DeclRefExpr *Read : llvm::make_second_range(FirstReads))
    if (const Expr *Buffer =
            Read ? resultBefore(*Read, Launches, F, P) : nullptr;
        Buffer && isWhollySeen(F, P, Read->getDecl()))
      Found.push_back({Read, Buffer});
  return Found;
}

} // namespace gpulambda
