#include "analysis/DoubtfulFunctions.h"
#include "ast/MacroAnnotations.h"

namespace gpulambda {

/// A file without "main" may have callers elsewhere, so there only a test of
/// the back end counts.
DoubtfulFunctions::DoubtfulFunctions(const Program &P) : P(P) {
  const ScannedFile &File = P.tokens().scan(P.sources().getMainFileID());
  if (File.Branches.empty())
    return;
  const bool HasMain =
      llvm::any_of(P.functions(), std::mem_fn(&FunctionDecl::isMain));
  llvm::DenseSet<SourceLocation> Declared;
  for (const FunctionDecl *F : P.functions())
    for (const FunctionDecl *Declaration : F->redecls())
      Declared.insert(Declaration->getLocation());
  for (const Token &Word : File.Tokens)
    if (const SourceLocation At = Word.getLocation();
        !identifierOf(Word).empty() && !Declared.contains(At) &&
        (HasMain ? P.tokens().branchAt(At) != nullptr
                 : P.conditionals().dependsOnBackEnd(At)))
      Conditional.insert(identifierOf(Word));
}

bool DoubtfulFunctions::isOfAnotherBuild(const FunctionDecl &F) const {
  return !F.isReferenced() && !F.isMain() && !isa<CXXMethodDecl>(F) &&
         Conditional.contains(nameOf(&F));
}

bool DoubtfulFunctions::servesBackEnd(const FunctionDecl *F) {
  if (!F)
    return false;
  // The first entry ends a recursion.
  if (const auto [Entry, IsNew] = Helpers.try_emplace(F); !IsNew)
    return Entry->second;
  const ArrayRef<const CallSite *> Calls = P.callsOf(*F);
  const bool Is = !Calls.empty() && llvm::all_of(Calls, [&](const CallSite *C) {
    return P.conditionals().dependsOnBackEnd(C->Site->getBeginLoc()) ||
           servesBackEnd(C->Caller);
  });
  return Helpers[F] = Is;
}

bool DoubtfulFunctions::contains(const FunctionDecl &F) {
  // Each lambda asks about the function around it.
  if (const auto Found = Known.find(&F); Found != Known.end())
    return Found->second;
  const auto AsksForGpu = [&](const Stmt &S) {
    const auto *C = dyn_cast<CallExpr>(&S);
    return C && listing(&Description::GpuTests, C->getDirectCallee(),
                        P.descriptions());
  };
  const FunctionDecl *Outer = enclosingFunction(F);
  const bool Is = (Outer && contains(*Outer)) || isOfAnotherBuild(F) ||
                  containsStmt(F, Lambdas::Skip, AsksForGpu);
  return Known[&F] = Is;
}

bool mayHaveEmptyAnnotation(const FunctionDecl &F, const Program &P) {
  if (P.context().getLangOpts().CUDA ||
      MacroAnnotations::activeIn(P.context()) || F.isImplicit() ||
      !writtenForm(F).getLocation().isFileID())
    return false;
  return llvm::any_of(P.tokens().tokensLeadingTo(writtenForm(F).getLocation()),
                      [&](const Token &Word) {
                        return Word.is(tok::raw_identifier) &&
                               P.isDefined(Word.getRawIdentifier());
                      });
}

} // namespace gpulambda
