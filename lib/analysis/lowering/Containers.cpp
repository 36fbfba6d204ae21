#include "analysis/lowering/Containers.h"
#include "analysis/lowering/LibraryModels.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "libraries/Handles.h"

namespace gpulambda {

uint32_t unitOf(FunctionLowering &In, const CXXRecordDecl &Class) {
  const QualType Element = elementTypeOf(Class);
  return nameOf(&Class).contains("vector") && !Element.isNull() &&
                 !Element->isBooleanType()
             ? In.sizeOf(Element)
             : 0;
}

Register countOf(FunctionLowering &In, const CXXRecordDecl &Class,
                 Register Elements) {
  const uint32_t Unit = unitOf(In, Class);
  return Unit && Elements != None
             ? In.binary(flow::Operator::Count, In.add(Op::Size, Elements),
                         In.constant(Unit))
             : None;
}

Register ownedAs(FunctionLowering &In, const CXXRecordDecl &Owner,
                 const Expr &Given, Register Pointer) {
  const CXXRecordDecl *Other = Given.getType()->getAsCXXRecordDecl();
  const QualType From = handleOf(Other) == Handle::Owner
                            ? elementTypeOf(*Other)
                            : Given.getType()->getPointeeType();
  const QualType To = elementTypeOf(Owner);
  if (From.isNull() || To.isNull() || !classOf(From) || !classOf(To) ||
      In.Context.hasSameUnqualifiedType(From, To))
    return Pointer;
  return In.offset(Pointer, offsetOfBase(*classOf(From), *classOf(To)));
}

Register resize(FunctionLowering &In, const CXXRecordDecl &Class,
                Register Address, Register Elements, Register Count,
                SiteId Growth) {
  const uint32_t Unit = unitOf(In, Class);
  if (!Unit || Elements == None)
    return Elements;
  const Register Size = In.bytes(Count, Unit);
  if (Growth == None || elementsOf(&Class, In.P) != MemorySpace::Device) {
    In.add(Op::Resize, Elements, Size);
    return Elements;
  }
  // The old address goes on as the pointers do that were taken before.
  const Register Moved =
      In.allocate(MemorySpace::Device,
                  In.Unit.site(In.Unit.locationOf(Growth), displayName(Class),
                               Role::ContainerElements),
                  // After shrink_to_fit it may hold no memory at all.
                  Count == None ? Allocator::Unknown : Allocator::Cuda);
  if (!elementTypeOf(Class)->isArithmeticType())
    In.copy(Moved, Elements, 0);
  In.add({Op::Resize, MemorySpace::Unknown, 0, Moved, Size, Elements, Growth});
  In.storePointer(Address, Moved);
  In.act(Op::Wait, None);
  return Moved;
}

std::optional<Register> lend(FunctionLowering &In, const LoweredCall &C,
                             MemorySpace Space, const NamedDecl &Owner) {
  if (!C.Site->isGLValue() && !C.Site->getType()->isObjectPointerType())
    return std::nullopt;
  // In device code the call itself is the mistake.
  if (Space == MemorySpace::Unknown ||
      (In.owner() && annotationOf(*In.owner()).Device))
    return None;
  return In.element(
      In.allocate(Space, In.Unit.site(C.Site->getExprLoc(), displayName(Owner),
                                      Role::ContainerElements)),
      {});
}

std::optional<Register> lowerContainerAccess(FunctionLowering &In,
                                             const LoweredCall &C) {
  if (!C.Object)
    return std::nullopt;
  QualType Object = C.Object->IgnoreParenImpCasts()->getType();
  if (Object->isPointerType())
    Object = Object->getPointeeType();
  const std::optional<DescribedContainer> Container =
      asDescribedContainer(Object, In.P);
  if (!Container)
    return std::nullopt;
  const QualType Given = C.Site->isGLValue()
                             ? C.Site->getType()
                             : C.Site->getType()->getPointeeType();
  const auto Args = argumentsOf(classOf(Object));
  const bool IsElement =
      !Given.isNull() &&
      (!Args.empty() && Args[0].getKind() == TemplateArgument::Type
           ? In.Context.hasSameUnqualifiedType(Given, Args[0].getAsType())
           : C.Site->isPRValue() ||
                 C.Callee->getOverloadedOperator() == OO_Subscript);
  if (!IsElement)
    return std::nullopt;
  // The project's own class has its own idea of what lies at its start.
  if (!isLibraryCode(*C.Callee) ||
      Container->Elements == MemorySpace::Unknown || !showsAllFences(In) ||
      !In.isHostOnly())
    return lend(In, C, Container->Elements, *Container->Name);
  const Register First =
      In.typed(In.loadPointer(C.This), Container->Elements,
               In.Unit.site(C.Site->getExprLoc(), displayName(*Container->Name),
                            Role::ContainerElements));
  if (llvm::is_contained({"data", "dataPtr", "begin", "cbegin", "front"},
                         nameOf(C.Callee)) &&
      C.Args.empty())
    return First;
  return In.element(First, Given,
                    C.Callee->getOverloadedOperator() == OO_Subscript &&
                            C.Args.size() == 1 && C.Args[0]->isPRValue()
                        ? C.Values[0]
                        : None);
}

void runDeleter(FunctionLowering &In, const CXXRecordDecl &Owner,
                Register Pointer, SiteId Site, QualType Deleter,
                flow::FactFlags Flags) {
  const auto Args = argumentsOf(&Owner);
  if (Deleter.isNull() && Args.size() > 1)
    Deleter = Args.back().getAsType();
  if (Pointer == None)
    return;
  if (Deleter.isNull() || isNamed(classOf(Deleter), "std", "default_delete"))
    return In.dispose(Pointer, Args.front().getAsType(), Site, Flags);
  if (const FunctionDecl *Operator = onlyOperatorOf(Deleter);
      Operator && Operator->getNumParams() == 1 &&
      Operator->getParamDecl(0)->getType()->isPointerType())
    In.invoke(Op::Call, *Operator, {}, {{Pointer}}, Site, Flags);
  else if (!Flags)
    In.act(Op::Wait, None);
}

bool destroyHandle(FunctionLowering &In, const CXXRecordDecl &Class,
                   Register Address, SiteId Site) {
  if (handleOf(&Class) == Handle::Owner && !isSharedOwner(Class)) {
    runDeleter(In, Class, In.loadPointer(Address), Site);
  } else if (elementsOf(&Class, In.P) == MemorySpace::Device) {
    In.act(Op::Free, Site, In.loadPointer(Address),
           static_cast<int64_t>(Allocator::Cuda));
    In.act(Op::Wait, None);
  } else if (handleOf(&Class) != Handle::None) {
    In.destroyElements(elementTypeOf(Class));
  }
  return handleOf(&Class) != Handle::None;
}

} // namespace gpulambda
