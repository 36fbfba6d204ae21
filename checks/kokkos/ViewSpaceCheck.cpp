#include "checks/kokkos/ViewSpaceCheck.h"
#include "ast/ExecutionSpace.h"
#include "checks/kokkos/ShapeMistakes.h"
#include "checks/kokkos/SpaceMistakes.h"
#include "llvm/ADT/MapVector.h"

namespace gpulambda {

static const RegisterCheck<ViewSpaceCheck> Registration(
    "gpu-lambda-view-space",
    "A Kokkos view is used from the side that cannot reach its memory.");

void ViewSpaceCheck::checkProgram(const Program &P) {
  reportAccesses(P);
  reportCopies(P);
}

void ViewSpaceCheck::reportAccesses(const Program &P) {
  // The uses of one view in one function are one mistake.
  llvm::MapVector<std::pair<SourceLocation, SourceLocation>,
                  SmallVector<ForeignAccess, 1>>
      ByView;
  for (const ForeignAccess &A : findForeignAccesses(P))
    if (isFirstAt(A.Site->getBeginLoc()))
      ByView[{A.View ? A.View->getLocation() : A.Site->getBeginLoc(),
              A.Function->getLocation()}]
          .push_back(A);

  for (const auto &[Key, Accesses] : ByView) {
    const ForeignAccess &First = Accesses.front();
    const std::string Name =
        First.View ? "'" + First.View->getNameAsString() + "'" : "this view";
    diag(First.Site->getBeginLoc(),
         First.Side == Space::Device
             ? "%0 is in host memory, which this kernel cannot read on a GPU; "
               "deep_copy it to a device view, or run the kernel in a host "
               "space"
             : "%0 is in device memory in a build for a GPU, but is indexed on "
               "the host; index a mirror of it")
        << Name;
    for (const ForeignAccess &Further : llvm::drop_begin(Accesses))
      note(Further.Site->getBeginLoc(), "%0 is indexed here too") << Name;
    if (First.View && !isLibraryCode(*First.View))
      note(First.View->getLocation(), "%0 is declared here") << Name;
    if (First.Entry)
      note(First.Entry->getBeginLoc(), "reached through this call");
    if (First.Pattern)
      note(First.Pattern->getBeginLoc(),
           "this runs it on the %select{host|device}0")
          << (First.Side == Space::Device);
  }
}

void ViewSpaceCheck::reportCopies(const Program &P) {
  for (const ImpossibleCopy &Copy : findImpossibleCopies(P)) {
    const SourceLocation Loc = Copy.Site->getBeginLoc();
    if (!isFirstAt(Loc))
      continue;
    if (!Copy.Subview) {
      diag(Loc, "deep_copy between host and device cannot turn %0 into %1, "
                "and fails on a GPU; copy through a mirror")
          << layoutName(Copy.From) << layoutName(Copy.To);
      continue;
    }
    diag(Loc, "deep_copy of a strided view between host and device fails on a "
              "GPU; copy through a contiguous view in the same space");
    note(Copy.Subview->getBeginLoc(), "this subview is strided");
  }
}

} // namespace gpulambda
