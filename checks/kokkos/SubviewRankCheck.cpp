#include "checks/kokkos/SubviewRankCheck.h"
#include "libraries/Views.h"

namespace gpulambda {

static const RegisterCheck<SubviewRankCheck> Registration(
    "gpu-lambda-subview-rank",
    "A Kokkos subview or a MatX slice has another rank than its use needs.");

SubviewRankCheck::SubviewRankCheck(StringRef Name,
                                   tidy::ClangTidyContext *Context)
    : ModelCheck(Name, Context),
      SupportKokkos29(readSwitch(Name, "SupportKokkos29", false)) {}

void SubviewRankCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Opts) {
  ModelCheck::storeOptions(Opts);
  Options.store(Opts, "SupportKokkos29", llvm::toStringRef(SupportKokkos29));
}

void SubviewRankCheck::checkProgram(const Program &P) {
  const bool Needs29 = SupportKokkos29 || isKokkos29(P);
  for (const auto &[S, Destinations] : findSlices(P)) {
    const SourceLocation Loc = S.Site->getBeginLoc();
    const auto *Mismatch =
        llvm::find_if(Destinations, [&, &S = S](const Destination &To) {
          return S.Broadcasts ? To.Rank < S.rank() : To.Rank != S.rank();
        });
    if (S.Args.size() != S.SourceRank) {
      if (isFirstAt(Loc))
        reportArgumentCount(S, P);
    } else if (S.StatedRank && *S.StatedRank != S.rank()) {
      if (isFirstAt(Loc))
        reportRank(S, {"declared as", *S.StatedRank, Loc}, P);
    } else if (Mismatch != Destinations.end()) {
      if (isFirstAt(Loc))
        reportRank(S, *Mismatch, P);
    } else if (Needs29 && failsOnKokkos29(S, P) && isFirstAt(Loc)) {
      reportKokkos29(S, P);
    }
  }
}

void SubviewRankCheck::reportArgumentCount(const Slice &S, const Program &P) {
  const unsigned Given = S.Args.size();
  diag(S.Site->getBeginLoc(), "this subview has %0 argument%s0 for a view of "
                              "rank %1; it needs one for each dimension")
      << Given << S.SourceRank;
  const SourceText Source(P.context());
  const CharSourceRange Last =
      Source.rangeOf((Given ? S.Args.back() : S.Source)->getSourceRange());
  std::string Missing;
  for (unsigned I = Given; I < S.SourceRank; ++I)
    Missing += ", Kokkos::ALL()";
  if (Last.isValid() && !Missing.empty())
    offer(Last.getEnd(), "keep the remaining dimensions with Kokkos::ALL",
          {FixItHint::CreateInsertion(Last.getEnd(), Missing)});
}

static std::string describeDropped(const Slice &S, const SourceText &Source) {
  SmallVector<std::string> Parts;
  for (const unsigned Index : S.Dropped) {
    const StringRef Text = Source.text(S.Args[Index]->getSourceRange());
    const bool IsShown = !Text.empty() && !Text.contains('\n');
    Parts.push_back((IsShown ? "'" + Text.str() + "'" : "an index") +
                    " drops dimension " + std::to_string(Index));
  }
  return Parts.empty() ? "no dimension is dropped" : llvm::join(Parts, ", ");
}

/// The type of \p Var with \p Rank dimensions, if it is written as a view with
/// no property but its layout.
static std::string viewOfRank(const VarDecl &Var, unsigned Rank,
                              const Program &P) {
  const auto Args = argumentsOf(classOf(Var.getType()));
  if (!kokkosViewRank(Var.getType()) || Args.size() > 2 ||
      (Args.size() == 2 &&
       !nameOf(classOf(Args[1].getAsType())).starts_with("Layout")))
    return "";
  QualType Element = P.context().getBaseElementType(Args[0].getAsType());
  while (Element->isPointerType())
    Element = Element->getPointeeType();
  return "Kokkos::View<" + spell(Element, P.context()) +
         std::string(Rank, '*') + ", Kokkos::LayoutStride>";
}

void SubviewRankCheck::reportRank(const Slice &S, const Destination &To,
                                  const Program &P) {
  const SourceText Source(P.context());
  const SourceLocation Loc = S.Site->getBeginLoc();
  diag(Loc, "this %0 has rank %1 (of %2: %3), but is %4 a view of rank %5")
      << S.Noun << S.rank() << S.SourceRank << describeDropped(S, Source)
      << To.Relation << To.Rank;
  if (P.sources().getExpansionLineNumber(To.Loc) !=
      P.sources().getExpansionLineNumber(Loc))
    note(To.Loc, "%0 a view of rank %1 here") << To.Relation << To.Rank;
  if (!To.Variable || !To.Variable->getTypeSourceInfo())
    return;
  const CharSourceRange Type = Source.rangeOf(
      To.Variable->getTypeSourceInfo()->getTypeLoc().getSourceRange());
  if (Type.isInvalid())
    return;
  const bool IsWrittenOut =
      !enclosingFunction(*To.Variable)->isTemplateInstantiation();
  for (const std::string &Spelled :
       {std::string("auto"),
        IsWrittenOut ? viewOfRank(*To.Variable, S.rank(), P) : ""})
    if (!Spelled.empty())
      offer(Type.getBegin(), "declare it as '" + Spelled + "'",
            {FixItHint::CreateReplacement(Type, Spelled)});
}

void SubviewRankCheck::reportKokkos29(const Slice &S, const Program &P) {
  const SourceText Source(P.context());
  const StringRef View = Source.text(S.Source->getSourceRange());
  const CharSourceRange First =
      Source.rangeOf(S.Args.front()->getSourceRange());
  Fix Edits;
  // The view is named a second time, which must have no effect.
  if (First.isValid() && !View.empty() &&
      isa<DeclRefExpr, MemberExpr>(stripCopies(S.Source)) &&
      !S.Source->HasSideEffects(P.context()))
    Edits = {FixItHint::CreateReplacement(
        First, ("Kokkos::pair<int, int>(0, " + View + ".extent(0))").str())};
  diag(S.Site->getBeginLoc(),
       "Kokkos 2.9.00 rejects this subview of a LayoutLeft view whose extents "
       "are all static; give the first dimension as a pair")
      << Edits;
}

} // namespace gpulambda
