// A copy that has kept an argument of the call which it was pasted from.
#include "analysis/ChangedVariables.h"
#include "analysis/WrittenSizes.h"
#include "analysis/lowering/Labels.h"
#include "ast/Mentions.h"
#include "ast/Parents.h"
#include "checks/memory/calls/CallMistakes.h"
#include "clang/Basic/SourceManager.h"

namespace gpulambda {
namespace {

struct Neighbour {
  Call Made;
  MemoryCall Written;
};

/// The memory call that \p S is, with or without a check of its status.
std::optional<Neighbour> memoryCallIn(const Stmt &S, const Program &P) {
  std::optional<Neighbour> Found;
  if (!S.getBeginLoc().isMacroID() && !isa<Expr, DeclStmt>(S))
    return Found;
  forEachStmt(&S, Lambdas::Skip, [&](const Stmt &Part) {
    // A macro that has the call in its body may also use the memory.
    const SourceLocation At = Part.getEndLoc();
    if (const std::optional<Call> C = asCall(Part);
        C && P.sources().getFileLoc(At) == P.sources().getSpellingLoc(At))
      if (const std::optional<MemoryCall> Written = asMemoryCall(*C, P))
        Found = {*C, *Written};
  });
  return Found;
}

/// Those before \p C in its block, the nearest first. A macro's block is none.
SmallVector<const Stmt *> statementsBefore(const Call &C, const Program &P) {
  for (const Stmt *S : outwardsFrom(*C.Site, P))
    if (const auto *Block = dyn_cast_or_null<CompoundStmt>(P.parentOf(*S));
        Block && Block->getLBracLoc().isFileID())
      return memoryCallIn(*S, P)
                 ? SmallVector<const Stmt *>(
                       std::make_reverse_iterator(llvm::find(Block->body(), S)),
                       Block->body_rend())
                 : SmallVector<const Stmt *>();
  return {};
}

/// The one variable that \p Bytes is a multiple of, if that keeps its value.
const VarDecl *countIn(const Expr &Bytes, const Program &P) {
  auto Factors = operandsOf(Bytes, BO_Mul);
  llvm::erase_if(Factors, asSizeof);
  const VarDecl *Var = Factors.size() == 1 ? asVariable(*Factors[0]) : nullptr;
  return Var && Var->isLocalVarDecl() && keepsFirstValue(*Var, P) &&
                 !constantValueOf(*Var->getInit(), P.context())
             ? Var
             : nullptr;
}

/// Whether they are asked for in the same way. A capacity is worked out from
/// its count instead.
bool areSiblings(const VarDecl &One, const VarDecl &Other, const Program &P) {
  const auto FormOf = [](const VarDecl &Var) {
    SmallVector<Stmt::StmtClass> Form;
    forEachStmt(Var.getInit(), Lambdas::Skip, [&](const Stmt &S) {
      if (isa<CallExpr, BinaryOperator>(S))
        Form.push_back(S.getStmtClass());
    });
    return Form;
  };
  return FormOf(One) == FormOf(Other) &&
         llvm::is_contained(FormOf(One), Stmt::CXXMemberCallExprClass) &&
         !areSpelledAlike(One.getInit(), Other.getInit(), P) &&
         !containsStmt(One.getInit(), Lambdas::Skip, [&](const Stmt &S) {
           return asVariable(S) == &Other || nameOf(namedBy(S)) == "capacity";
         });
}

/// Whether \p F has another buffer allocated for \p Count elements.
bool allocatesFor(const VarDecl &Count, const FunctionDecl &F,
                  const Program &P) {
  return llvm::any_of(mentionsOf(Count, F, P), [&](const Expr *Name) {
    const std::optional<Call> C = callGiven<BinaryOperator>(*Name, P);
    const std::optional<MemoryCall> Written =
        C ? asMemoryCall(*C, P) : std::nullopt;
    return Written && Written->allocates();
  });
}

} // namespace

MaybeMistake sizeOfOtherBuffer(const Call &C, const MemoryCall &Written,
                               const Program &P) {
  const Expr *To = Written.Known.argument("to", C);
  const VarDecl *Copied = countIn(*Written.Bytes, P);
  if (!To || !Copied || !Written.Caller ||
      Written.Way != Direction::HostToDevice)
    return std::nullopt;
  for (const Stmt *S : statementsBefore(C, P)) {
    const std::optional<Neighbour> Last = memoryCallIn(*S, P);
    if (!Last)
      continue;
    const Expr *Result = Last->Written.Known.argument("result", Last->Made);
    const VarDecl *Allocated = countIn(*Last->Written.Bytes, P);
    if (!Result || !areSpelledAlike(addressedBy(*Result), To, P) ||
        !Allocated || Allocated == Copied ||
        !areSiblings(*Allocated, *Copied, P) ||
        !allocatesFor(*Copied, *Written.Caller, P))
      break;
    CallMistake Found = blame(
        C, Written.Bytes->getBeginLoc(),
        "is given '" + nameOf(Copied) + "', the length of another buffer; '" +
            labelOf(To) + "' has '" + nameOf(Allocated) + "' elements");
    Found.Note = {Last->Written.Bytes->getBeginLoc(), "its size is given here"};
    return Found;
  }
  return std::nullopt;
}

MaybeMistake overwrittenCopy(const Call &C, const MemoryCall &Written,
                             const Program &P) {
  const Expr *To = Written.Known.argument("to", C),
             *From = Written.Known.argument("from", C);
  if (!To || !From || To->HasSideEffects(P.context()) ||
      Written.Known.isDoneInPlace())
    return std::nullopt;
  for (const Stmt *S : statementsBefore(C, P)) {
    const std::optional<Neighbour> Earlier = memoryCallIn(*S, P);
    const auto Theirs = [&](StringRef Meaning) {
      return Earlier->Written.Known.argument(Meaning, Earlier->Made);
    };
    // A buffer that is only passed through may be read by any other name.
    if (!Earlier || !Theirs("from") || Earlier->Written.Way != Written.Way ||
        (!Written.crossesSides() && !areSpelledAlike(Theirs("to"), To, P)))
      break;
    if (!areSpelledAlike(Theirs("to"), To, P))
      continue;
    if (areSpelledAlike(Theirs("from"), From, P) ||
        !areSpelledAlike(Earlier->Written.Bytes, Written.Bytes, P))
      break;
    CallMistake Found =
        blame(C, To->getBeginLoc(),
              "overwrites what was just copied to '" + labelOf(To) +
                  "', before anything uses it; one of the two copies has the "
                  "wrong destination");
    Found.Note = {Theirs("to")->getBeginLoc(), "copied to here"};
    return Found;
  }
  return std::nullopt;
}

} // namespace gpulambda
