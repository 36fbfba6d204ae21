#include "checks/memory/HostStateCaptureCheck.h"
#include "ast/ExecutionSpace.h"
#include "edit/Captures.h"
#include "libraries/Views.h"
#include "clang/AST/ASTLambda.h"

namespace gpulambda {

static const RegisterCheck<HostStateCaptureCheck> Registration(
    "gpu-lambda-host-state-capture",
    "Device code uses an object whose state is on the host, such as a "
    "container, a smart pointer, a virtual table or a global.");

void HostStateCaptureCheck::checkProgram(const Program &P) {
  const DeviceUses &All = P.get<DeviceUses>();
  for (const auto &Uses : All.mistakes(UseKind::HostObject))
    reportObject(Uses, P);
  for (const auto &Uses :
       All.mistakes({UseKind::HostGlobal, UseKind::HostVTable,
                     UseKind::ErasedCallable})) {
    const DeviceUse &First = *Uses.front();
    const SourceLocation Loc = First.Site->getExprLoc();
    if (First.Kind == UseKind::HostGlobal) {
      diag(Loc, "device code uses a global variable of the host; copy it into "
                "a local, or declare it __device__");
      note(First.What.Origin, "declared here");
    } else if (First.Kind == UseKind::HostVTable) {
      diag(Loc, "the device calls virtual %0 on an object that the host made, "
                "through the host's "
                "virtual table; construct the object in device code")
          << First.Subject;
      note(First.What.Origin, "its memory is allocated here");
    } else {
      diag(Loc, "the device calls through a function pointer that the host "
                "stored in this object; "
                "pass the callable's own type as a template argument");
      note(First.What.Origin, "the host takes the address here");
    }
    noteUses(Uses);
  }
  checkMatXTensors(P);
}

void HostStateCaptureCheck::reportObject(ArrayRef<const DeviceUse *> Uses,
                                         const Program &P) {
  const DeviceUse &First = *Uses.front();
  const VarDecl *Var = namedVariable(First.Site);
  const FunctionDecl *Body = First.In->Function;
  const LambdaExpr *Lambda =
      isLambdaCallOperator(Body)
          ? P.lambdaOf(cast<CXXMethodDecl>(Body)->getParent())
          : nullptr;
  // With another launch of it, only a part of the uses would be mended.
  const bool IsInOneLambda = llvm::all_of(Uses, [&](const DeviceUse *Use) {
    return Use->In->Function && Body &&
           Use->In->Function->getLocation() == Body->getLocation();
  });
  diag(First.Site->getExprLoc(),
       "device code uses a '%0', whose state only the host can reach; pass a "
       "device pointer, a view or a plain copy of the data")
      << displayName(*First.Subject)
      << (Var && Lambda && IsInOneLambda
              ? captureRawPointer(*P.formsOf(*Lambda).front(), *Var, P)
              : Fix());
  noteUses(Uses);
}

void HostStateCaptureCheck::checkMatXTensors(const Program &P) {
  for (const LambdaExpr *Lambda : P.lambdas()) {
    if (!isExtendedLambda(*Lambda->getLambdaClass()) ||
        P.get<Launches>().carrying(Lambda->getLambdaClass()).empty())
      continue;
    for (const LambdaCapture &Capture : Lambda->captures()) {
      const auto *Var = Capture.getCaptureKind() == LCK_ByCopy
                            ? dyn_cast<VarDecl>(Capture.getCapturedVar())
                            : nullptr;
      if (Var && hasMatXDeviceView(Var->getType()) &&
          isFirstAt(Capture.getLocation()))
        diag(Capture.getLocation(),
             "%0 is a 'matx::tensor_t', which carries its host-only storage "
             "into the "
             "kernel; capture a 'matx::detail::base_type_t' of it")
            << Var << captureMatXView(*P.formsOf(*Lambda).front(), *Var, P);
    }
  }
}

} // namespace gpulambda
