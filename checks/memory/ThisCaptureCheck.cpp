#include "checks/memory/ThisCaptureCheck.h"
#include "ast/ExecutionSpace.h"
#include "edit/Captures.h"

namespace gpulambda {

static bool matches(const flow::Violation &V) {
  return V.On == Side::Device && holderOf(V).role() == flow::Role::ThisCapture;
}

static std::optional<MemoryRule::Key> keyOf(const flow::Violation &V) {
  return MemoryRule::Key{holderOf(V).owner().position(), {}};
}

static NumberedFixes fixesFor(const Expr &E, const Program &P) {
  const auto *Lambda = dyn_cast<LambdaExpr>(&E);
  if (!Lambda || (!annotationOf(*Lambda->getCallOperator()).Device &&
                  P.get<Launches>().carrying(Lambda->getLambdaClass()).empty()))
    return {};
  return {{CopyMembers, copyMembersToLocals(*Lambda, P)},
          {CopyObject, captureObject(*Lambda, P)}};
}

static Remarks describe(const Mistake &M) {
  const flow::Location Lambda = holderOf(M.first()).owner();
  // The step after the call of the lambda: a member's use, or a method's call.
  const flow::Step *Within = &M.first().Use[crossingOf(M.first())];
  while (Within != &M.first().Use.back() &&
         Within->Via.role() == flow::Role::ThisCapture)
    ++Within;
  Remark Warning{
      Within->At,
      "the device reads this member through the captured 'this', "
      "which points to host memory; copy the members into locals, or "
      "capture '*this'"};
  const bool HasLocals = Warning.takeFix(Lambda, CopyMembers);
  if (!HasLocals)
    Warning.takeFix(Lambda, CopyObject);
  Remarks Story = {Warning, {Lambda, "'this' is captured by this lambda"}};
  M.noteOrigin(Story);
  M.noteUses(Story, "read here");
  if (Remark Choice{Lambda, "or capture a copy of the whole object"};
      HasLocals && Choice.takeFix(Lambda, CopyObject))
    Story.push_back(Choice);
  return Story;
}

const MemoryRule ThisCaptureRule{"gpu-lambda-this-capture", matches, describe,
                                 keyOf, fixesFor};

static const RegisterCheck<ThisCaptureCheck>
    Registration(ThisCaptureRule.Check,
                 "A kernel lambda reads a member through 'this', which points "
                 "to host memory.");

void ThisCaptureCheck::checkProgram(const Program &P) {
  reportFlow(ThisCaptureRule, P);
}

} // namespace gpulambda
