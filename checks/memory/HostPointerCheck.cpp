#include "checks/memory/HostPointerCheck.h"

namespace gpulambda {

static bool matches(const flow::Violation &V) {
  return V.On == Side::Device && !V.IsCode && !symbolOf(V) &&
         V.Use.back().At.role() != flow::Role::View;
}

static Remarks describe(const Mistake &M) {
  return M.tell(
      {M.Shown.At, quoted(M.Shown.Callee, "this lambda") + " uses " +
                       M.Shown.Subject +
                       " on the device, but it points to host memory; "
                       "use device or managed memory"},
      "dereferenced here");
}

const MemoryRule HostPointerRule{"gpu-lambda-host-pointer", matches, describe};

static const RegisterCheck<HostPointerCheck>
    Registration(HostPointerRule.Check,
                 "Device code dereferences a pointer to the host's stack, heap "
                 "or containers.");

void HostPointerCheck::checkProgram(const Program &P) {
  reportFlow(HostPointerRule, P);
}

} // namespace gpulambda
