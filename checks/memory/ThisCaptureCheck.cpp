#include "checks/memory/ThisCaptureCheck.h"
#include "edit/Captures.h"

namespace gpulambda {

static const RegisterCheck<ThisCaptureCheck>
    Registration("gpu-lambda-this-capture",
                 "A kernel lambda reads a member through 'this', which points "
                 "to host memory.");

void ThisCaptureCheck::checkProgram(const Program &P) {
  for (const auto &Uses : P.get<DeviceUses>().mistakes(UseKind::ThisPointer)) {
    const LambdaExpr &Lambda = *Uses.front()->What.ThisCapturer;
    const Fix Locals = copyMembersToLocals(Lambda, P);
    const Fix Object = captureObject(Lambda, P);
    // The use may be in a member function that the lambda calls.
    const Expr *Site = Uses.front()->Site;
    for (const CallFrame *In = Uses.front()->In;
         In->Made.Site && In->Function != Lambda.getCallOperator();
         In = In->Caller)
      if (In->Caller->Function == Lambda.getCallOperator())
        Site = In->Made.Site;
    diag(Site->getExprLoc(),
         "the device reads this member through the captured 'this', which "
         "points to host memory; copy the members into locals, or capture "
         "'*this'")
        << (Locals.empty() ? Object : Locals);
    note(Lambda.getBeginLoc(), "'this' is captured by this lambda");
    noteUses(Uses);
    if (!Locals.empty())
      offer(Lambda.getBeginLoc(), "or capture a copy of the whole object",
            Object);
  }
}

} // namespace gpulambda
