#include "analysis/RuntimeCalls.h"
#include "ast/Types.h"

namespace gpulambda {

RuntimeCalls::RuntimeCalls(const Program &P) {
  Places &Values = P.get<Places>();
  for (const CallSite &Site : P.calls()) {
    if (Site.Args.empty() || !Site.Args[0]->getType()->isPointerType())
      continue;
    if (registersHostMemory(*Site.Callee) ||
        isListed(*Site.Callee, P.options().DeviceAllocators))
      for (const CallFrame *In : Values.framesOf(Site))
        addRegistered(Values.targetOf({Site.Args[0], In}));
    else if (nameOf(Site.Callee).starts_with("cudaMemcpy") &&
             Site.Args.size() >= 4)
      addCopy(Site, Values);
  }
}

void RuntimeCalls::addRegistered(const Place &Made) {
  RegistersUnknown |= Made.Where != Memory::Host;
  RegistersContainer |= Made.Kind == Storage::Container;
  Registered.insert(Made.Origin);
}

void RuntimeCalls::addCopy(const CallSite &Copy, Places &Values) {
  const CallFrame &In = Values.unboundFrame(Copy.Caller);
  const CXXRecordDecl *Source =
      classOf(Copy.Args[1]->IgnoreParenCasts()->getType()->getPointeeType());
  if (Source && Source->hasDefinition() && Source->isPolymorphic() &&
      Values.targetOf({Copy.Args[1], &In}).Where == Memory::Host)
    VTableCopies.insert(Values.targetOf({Copy.Args[0], &In}).Origin);
}

bool RuntimeCalls::mayBeRegistered(const Place &Host) const {
  return RegistersUnknown || Registered.contains(Host.Origin) ||
         (RegistersContainer && Host.Kind == Storage::Container);
}

} // namespace gpulambda
