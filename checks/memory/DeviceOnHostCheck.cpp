#include "checks/memory/DeviceOnHostCheck.h"
#include "analysis/HostUses.h"
#include "ast/ExecutionSpace.h"
#include "checks/callables/Annotations.h"
#include "checks/callables/HostQueries.h"
#include "checks/memory/DeviceFunctionsOnHost.h"
#include "edit/Policies.h"
#include "support/RuntimeNames.h"

namespace gpulambda {

using flow::Role;

static bool matches(const flow::Violation &V) {
  return (V.On == Side::Host || symbolOf(V)) &&
         V.Use.back().At.role() != Role::View;
}

/// The algorithm that is given the memory, where no helper stands between.
static flow::Location algorithmOf(const flow::Violation &V) {
  const flow::Location Shown = anchorsOf(V).front().At;
  return Shown.role() == Role::Range ? Shown.owner() : flow::Location();
}

static std::optional<MemoryRule::Key> keyOf(const flow::Violation &V) {
  if (const flow::Location Symbol = symbolOf(V))
    return MemoryRule::Key{Symbol.owner().position(), {}};
  if (const flow::Location Algorithm = algorithmOf(V))
    return MemoryRule::Key{Algorithm.position(), {}};
  return std::nullopt;
}

static NumberedFixes fixesFor(const Expr &E, const Program &P) {
  const std::optional<Call> C = asCall(E);
  // A callable may not suit the device.
  if (!C || C->Args.empty() || !isLibraryCode(*C->Callee) ||
      topNamespaceOf(C->Callee).empty() ||
      !llvm::all_of(C->Args, [](const Expr *Arg) {
        return Arg->getType()->isObjectPointerType() ||
               Arg->getType()->isArithmeticType();
      }))
    return {};
  return {{AddDevicePolicy, addDevicePolicy(*C, P)}};
}

/// Whether each range of \p Algorithm is device memory, for every caller.
static bool isAllOnDevice(const Mistake &M, flow::Location Algorithm) {
  llvm::SmallDenseSet<flow::SiteId> Wrong;
  for (const flow::Path *Way : M.uses())
    if (Way->size() == 1 && Way->back().At.In == Algorithm.In)
      Wrong.insert(Way->back().At.Id);
  return Wrong.size() ==
         size_t(llvm::count_if(Algorithm.In->Sites, [&](const flow::Site &S) {
           return S.Is == Role::Range && S.Owner == Algorithm.Id;
         }));
}

static Remarks describeSymbol(const Mistake &M, flow::Location Symbol) {
  const std::string Name = quoted(Symbol.name());
  const std::string Runtime =
      runtimeName("cuda", Symbol.In->Notes.HasHipRuntime);
  Remarks Story = {
      {Symbol,
       M.first().On == Side::Host
           ? Name +
                 " is a variable of the device, which the host cannot read "
                 "or write; use " +
                 Runtime + "MemcpyFromSymbol or " + Runtime + "MemcpyToSymbol"
           : "the address that the host takes of " + Name +
                 " is not valid on the device; use " + Runtime +
                 "GetSymbolAddress"},
      {Symbol.owner(), Name + " is declared here"}};
  M.noteUses(Story, "dereferenced here");
  return Story;
}

static Remarks describe(const Mistake &M) {
  if (const flow::Location Symbol = symbolOf(M.first()))
    return describeSymbol(M, Symbol);
  const flow::Location Algorithm = algorithmOf(M.first());
  const std::string &Subject = M.Shown.Subject;
  if (Algorithm) {
    Remark Warning{Algorithm, quoted(Algorithm.name()) +
                                  " runs on the host, but " + Subject +
                                  " points to device memory; use a "
                                  "Thrust algorithm with 'thrust::device'"};
    if (isAllOnDevice(M, Algorithm))
      Warning.takeFix(Algorithm, AddDevicePolicy);
    Remarks Story = {Warning};
    M.noteOrigin(Story);
    return Story;
  }
  const std::string Use =
      M.Shown.Callee.empty()
          ? "the host dereferences " + Subject
          : quoted(M.Shown.Callee) + " uses " + Subject + " on the host";
  return M.tell({M.Shown.At, Use + ", but it points to device memory; copy the "
                                   "data to the host, or use managed memory"},
                "dereferenced here");
}

const MemoryRule DeviceOnHostRule{"gpu-lambda-device-on-host", matches,
                                  describe, keyOf, fixesFor};

static const RegisterCheck<DeviceOnHostCheck> Registration(
    DeviceOnHostRule.Check,
    "Host code calls a __device__ lambda or function, or uses device memory.");

void DeviceOnHostCheck::checkProgram(const Program &P) {
  for (const auto &[Site, Operator] : P.get<DeviceCallsOnHost>().All) {
    // That mistake has the same cause, and the same fix.
    if (P.get<HostQueries>().isAskedAbout(*Operator) ||
        !isFirstAt(Operator->getLocation()))
      continue;
    diag(Site->Site->getBeginLoc(),
         "this runs a __device__ %select{operator|lambda}0 on the host, where "
         "nvcc "
         "has only a placeholder for it; make it __host__ __device__")
        << cast<CXXMethodDecl>(Operator)->getParent()->isLambda()
        << addHost(*Operator, P);
    note(Operator->getLocation(), "defined here");
  }
  for (const auto &[Callee, Sites] : findDeviceFunctionsOnHost(P)) {
    if (!isFirstAt(Callee->getLocation()))
      continue;
    diag(Sites.front()->getExprLoc(),
         "'%0' is a __device__ function, and this call is compiled for the "
         "host; make it __host__ __device__")
        << displayName(*Callee) << addHost(*Callee, P);
    note(Callee->getLocation(), "declared here");
    for (const Expr *Site : llvm::drop_begin(Sites))
      note(Site->getExprLoc(), "also called here");
  }
  reportFlow(DeviceOnHostRule, P);
}

} // namespace gpulambda
