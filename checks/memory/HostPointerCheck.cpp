#include "checks/memory/HostPointerCheck.h"

namespace gpulambda {

static const RegisterCheck<HostPointerCheck>
    Registration("gpu-lambda-host-pointer",
                 "Device code dereferences a pointer to the host's stack, heap "
                 "or containers.");

void HostPointerCheck::checkProgram(const Program &P) {
  for (const auto &Uses : P.get<DeviceUses>().mistakes(
           {UseKind::HostPointer, UseKind::HostRange})) {
    const DeviceUse &First = *Uses.front();
    if (First.Kind == UseKind::HostRange)
      diag(
          First.Site->getExprLoc(),
          "'%0' uses this range on the device, but it is host memory, from %1; "
          "use device or managed memory")
          << displayName(*First.Subject) << describe(First.What.Kind);
    else
      diag(First.Site->getExprLoc(),
           "the device dereferences a pointer to host memory, from %0; use "
           "device or managed memory")
          << describe(First.What.Kind);
    note(First.What.Origin, "the memory comes from here");
    noteUses(Uses);
  }
}

} // namespace gpulambda
