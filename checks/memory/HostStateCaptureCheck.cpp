#include "checks/memory/HostStateCaptureCheck.h"
#include "ast/ExecutionSpace.h"
#include "checks/memory/HostState.h"
#include "edit/Captures.h"
#include "libraries/Handles.h"
#include "libraries/Views.h"
#include "clang/AST/ASTLambda.h"

namespace gpulambda {

using flow::Role;

static bool matches(const flow::Violation &V) {
  const Role Holder = holderOf(V).role();
  return V.On == Side::Device &&
         (llvm::is_contained(
              {Role::OwningMember, Role::Container, Role::VirtualTable},
              Holder) ||
          (V.IsCode && Holder == Role::Member));
}

static Remarks describe(const Mistake &M) {
  const flow::Location Holder = holderOf(M.first());
  const std::string Callee = quoted(M.Shown.Callee, "this lambda");
  if (Holder.role() == Role::Container)
    return {};
  if (Holder.role() == Role::VirtualTable)
    return M.tell({M.Shown.At,
                   Callee + " calls a virtual function of " + M.Shown.Subject +
                       " on the device, but the host made the object, with the "
                       "host's virtual table; construct it in device code"},
                  "called here");
  if (M.first().IsCode)
    return M.tell(
        {M.Shown.At,
         Callee + " calls " + M.Shown.Subject +
             " on the device, but the host stored that function "
             "pointer; pass the callable's own type as a template argument"},
        "called here");
  return M.tell({M.Shown.At,
                 Callee + " uses " + M.Shown.Subject +
                     " on the device, but its class " +
                     quoted(Holder.owner().name()) +
                     " keeps it in host memory; pass a device pointer, a view "
                     "or a plain copy of the data"},
                "dereferenced here");
}

const MemoryRule HostStateCaptureRule{"gpu-lambda-host-state-capture", matches,
                                      describe};

static const RegisterCheck<HostStateCaptureCheck> Registration(
    HostStateCaptureRule.Check,
    "Device code uses an object whose state is on the host, such as a "
    "container, a smart pointer, a virtual table or a global.");

void HostStateCaptureCheck::checkProgram(const Program &P) {
  const HostStateUses Named =
      findHostState(P, !context().isCheckEnabled(ThisCaptureRule.Check),
                    !context().isCheckEnabled(RefCaptureRule.Check));
  const auto Declaration = [](const DeviceUse &Use) {
    const Decl *Named =
        Use.In ? Use.Site->getReferencedDeclOfCallee() : nullptr;
    return Named ? Named->getLocation() : Use.Site->getExprLoc();
  };
  for (const auto &Uses : groupUses(Named.Objects, Declaration))
    reportObject(Uses, P);
  for (const auto &Uses : groupUses(Named.Globals, Declaration)) {
    diag(Uses.front().Site->getExprLoc(),
         "device code uses %0, a global variable of the host; copy it into "
         "a local, or declare it %select{const|__device__}1")
        << Uses.front().Subject
        << (!Uses.front().From || Uses.front().From->NeedsAnnotations);
    note(Uses.front().Subject->getLocation(), "declared here");
    noteUses(Uses, P);
  }
  reportFlow(HostStateCaptureRule, P);
  checkCopiedCallables(Named.Objects, P);
  checkMatXTensors(P);
}

void HostStateCaptureCheck::reportObject(ArrayRef<DeviceUse> Uses,
                                         const Program &P) {
  const DeviceUse &First = Uses.front();
  const VarDecl *Var = namedVariable(First.Site);
  const FunctionDecl *Body = First.In;
  const LambdaExpr *Lambda =
      Body && isLambdaCallOperator(Body)
          ? P.lambdaOf(cast<CXXMethodDecl>(Body)->getParent())
          : nullptr;
  // With another launch of it, only a part of the uses would be mended.
  const bool IsInOneLambda = llvm::all_of(Uses, [&](const DeviceUse &Use) {
    return Use.In && Body && Use.In->getLocation() == Body->getLocation();
  });
  diag(First.Site->getExprLoc(),
       "device code uses a '%0', whose state only the host can reach; pass a "
       "device pointer, a view or a plain copy of the data")
      << displayName(*First.Subject)
      << (Var && Lambda && IsInOneLambda
              ? captureRawPointer(*P.formsOf(*Lambda).front(), *Var, P)
              : Fix());
  noteUses(Uses, P);
}

/// The member of \p Class, or of one of its members, that its implicit copy
/// cannot copy on the device.
static const FieldDecl *hostStateIn(const CXXRecordDecl *Class,
                                    const Program &P) {
  if (!Class || !Class->hasDefinition() || isLibraryCode(*Class) ||
      Class->hasUserDeclaredCopyConstructor())
    return nullptr;
  for (const FieldDecl *Field : Class->fields()) {
    const CXXRecordDecl *Part = Field->getType()->getAsCXXRecordDecl();
    if (const FieldDecl *Found =
            ownsHostState(Part, P) ? Field : hostStateIn(Part, P))
      return Found;
  }
  return nullptr;
}

/// Thrust copies and destroys a callable in device code, with all that it
/// holds.
void HostStateCaptureCheck::checkCopiedCallables(ArrayRef<DeviceUse> Reported,
                                                 const Program &P) {
  llvm::SmallPtrSet<const NamedDecl *, 4> Used;
  for (const DeviceUse &Use : Reported)
    Used.insert(Use.Subject);
  for (const Launch &L : P.get<Launches>().all())
    for (const Expr *Arg :
         L.isThrough("thrust") ? ArrayRef(L.Args) : ArrayRef<const Expr *>()) {
      const CXXRecordDecl *Class = classOf(Arg->getType());
      const FieldDecl *Held =
          Class && L.Carried.contains(Class) ? hostStateIn(Class, P) : nullptr;
      if (!Held || Used.contains(classOf(Held->getType())) ||
          !isFirstAt(Arg->getBeginLoc()))
        continue;
      diag(Arg->getBeginLoc(),
           "'%0' copies this callable in device code, which cannot copy the "
           "'%1' that it holds; give it a device pointer or a plain copy of "
           "the data")
          << displayName(*L.Callee) << displayName(*classOf(Held->getType()));
      note(Held->getLocation(), "held here");
    }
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
