#include "checks/callables/HostCallCheck.h"
#include "ast/ExecutionSpace.h"
#include "checks/callables/Annotations.h"

namespace gpulambda {

static const RegisterCheck<HostCallCheck>
    Registration("gpu-lambda-host-call",
                 "Device code reaches a function that only the host can run.");

void HostCallCheck::checkProgram(const Program &P) {
  const DeviceUses &All = P.get<DeviceUses>();
  for (const auto &Uses : All.mistakes(UseKind::HostCall)) {
    const auto &Callee = *cast<FunctionDecl>(Uses.front()->Subject);
    const bool IsOwn = !isLibraryCode(Callee);
    diag(Uses.front()->Site->getExprLoc(),
         "device code calls '%0', which is a host function; %select{use a "
         "device "
         "version of it|annotate it}1%select{|, or compile with "
         "--expt-relaxed-constexpr}2")
        << displayName(Callee) << IsOwn
        << (Callee.isConstexpr() && P.isBuiltByNvcc())
        << (IsOwn ? annotateFunction(Callee, P) : Fix());
    if (IsOwn)
      note(Callee.getLocation(), "declared here");
    noteUses(Uses);
  }
  for (const auto &Uses : All.mistakes(UseKind::FunctionPointer)) {
    diag(
        Uses.front()->Key,
        "this address of '%0' is taken on the host, and the device cannot call "
        "it; pass a lambda or a functor that calls the function")
        << displayName(*Uses.front()->Subject);
    if (Uses.front()->In->IsOnDevice)
      note(Uses.front()->Site->getExprLoc(), "called on the device here");
    noteUses(Uses);
  }
}

} // namespace gpulambda
