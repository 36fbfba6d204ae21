// What all handles have in common: each is a pointer, at its start.
#include "analysis/lowering/Containers.h"
#include "analysis/lowering/HandleCall.h"
#include "analysis/lowering/Labels.h"
#include "ast/ExecutionSpace.h"

namespace gpulambda {

const CXXRecordDecl *handleIn(const Expr &E) {
  const QualType Type = E.IgnoreParenImpCasts()->getType();
  return findInHierarchy(Type->isPointerType() ? Type->getPointeeCXXRecordDecl()
                                               : classOf(Type),
                         [](const CXXRecordDecl &Class) {
                           return handleOf(&Class) != Handle::None;
                         });
}

Register HandleCall::construct() {
  if (Kind == Handle::Optional)
    return setOptional();
  if (Kind == Handle::Map)
    return makeMap();
  if (Kind == Handle::Inline)
    return In.callUnseen(C);
  const bool IsMove = !C.Args.empty() && C.Args[0]->isXValue() &&
                      handleIn(*C.Args[0]) == &Class;
  return Kind != Handle::Container || IsMove ? take() : makeContainer();
}

std::optional<Register> HandleCall::member() {
  const StringRef Name = nameOf(C.Callee);
  const OverloadedOperatorKind Operator = C.Callee->getOverloadedOperator();
  if (Kind == Handle::Proxy)
    return proxy();
  if (Kind == Handle::Map)
    return map();
  if (Kind == Handle::Optional)
    return optional();
  if (Operator == OO_Equal || Name == "reset")
    return assignment();
  if (Name == "size" && unitOf(In, Class))
    return countOf(In, Class, In.loadPointer(C.This));
  if (Name == "release" && Kind == Handle::Owner) {
    const Register Old = target();
    In.storePointer(C.This, In.constant(0));
    return Old;
  }
  // An adaptor refers to the iterator that it is made of.
  if (Name == "base" && C.Site->isGLValue())
    return C.This;
  if (llvm::is_contained({"data", "begin", "cbegin", "c_str", "get", "base",
                          "raw_pointer_cast"},
                         Name) ||
      Operator == OO_Arrow)
    return givePointer(In, C, target());
  if (Name == "front" || (Operator == OO_Star && C.Args.empty()))
    return reference(target());
  if (Operator == OO_Subscript || Name == "at" || Name == "back")
    return reference(In.element(target(), Element, index()));
  if (Name.ends_with("rbegin") || Name.ends_with("rend"))
    return handleOf(classOf(C.Site->getType())) == Handle::Pointer
               ? givePointer(In, C, In.element(target(), Element))
               : query();
  if (llvm::is_contained(
          {"end", "cend", "subspan", "first", "last", "substr", "next", "prev"},
          Name) ||
      (llvm::is_contained({OO_Plus, OO_Minus}, Operator) &&
       Kind == Handle::Pointer && C.Result != None))
    return Name == "substr" && Kind == Handle::Container
               ? std::nullopt
               : std::optional(
                     givePointer(In, C, In.element(target(), Element)));
  if (Kind == Handle::Pointer &&
      llvm::is_contained(
          {OO_PlusPlus, OO_MinusMinus, OO_PlusEqual, OO_MinusEqual},
          Operator)) {
    const Register Old = givePointer(In, C, target());
    In.storePointer(C.This, In.element(Old, Element));
    return C.This;
  }
  if (isa<CXXConversionDecl>(C.Callee))
    return C.Site->getType()->isBooleanType() ? In.isZero(In.isZero(target()))
                                              : givePointer(In, C, target());
  return Kind == Handle::Container ? change() : query();
}

SiteId HandleCall::siteOfCall(Role Is) {
  const bool IsNew = &Object == C.Site;
  return In.Unit.site(C.Site->getExprLoc(), IsNew ? "" : labelOf(&Object), Is,
                      In.Unit.site(C.Site->getExprLoc(), displayName(Class)));
}

Register HandleCall::take() {
  Register Pointer = C.Args.empty() ? In.constant(0) : pointerIn(0);
  if (Kind == Handle::Owner && !C.Args.empty())
    Pointer = ownedAs(In, Class, *C.Args[0], Pointer);
  if (nameOf(&Class) == "reverse_iterator")
    Pointer = In.element(Pointer, Element);
  const bool IsRaw = !C.Args.empty() && C.Args[0]->getType()->isPointerType();
  // When the last owner dies is not known, but how it frees is.
  if (IsRaw && isSharedOwner(Class))
    runDeleter(In, Class, Pointer, siteOfCall(Role::Destruction),
               C.Args.size() > 1 ? C.Args[1]->getType() : QualType(),
               flow::Deferred);
  In.storePointer(C.This, Pointer);
  return C.This;
}

Register HandleCall::index() const {
  return C.Args.empty() || C.Args[0]->isGLValue() ? None : C.Values[0];
}

Register HandleCall::pointerOf(const Expr &E, Register Address,
                               const CXXRecordDecl &Of) {
  if (handleOf(&Of) == Handle::Inline)
    return Address;
  if (handleOf(&Of) == Handle::Optional)
    return None;
  E.getType()->isPointerType() ? In.touchThrough(Address, E)
                               : In.touch(Address, E);
  const bool Owns =
      handleOf(&Of) != Handle::Pointer && handleOf(&Of) != Handle::Proxy;
  const Register Pointer = In.loadPointer(
      Address, In.siteOfLoad(E, Owns ? Role::Container : Role::Plain));
  const Decl *Declared = sourceOf(&E)->getReferencedDeclOfCallee();
  return In.typed(
      Pointer, elementsOf(&Of, In.P),
      In.Unit.site(Declared ? Declared->getLocation() : E.getExprLoc(),
                   displayName(Of), Role::ContainerElements));
}

Register HandleCall::target() { return pointerOf(Object, C.This, Class); }

Register HandleCall::pointerIn(size_t Index) {
  const Expr &Arg = *C.Args[Index];
  if (!Arg.getType()->isRecordType())
    return Arg.getType()->isArithmeticType()
               ? None
               : scalarOf(In, Arg, C.Values[Index]);
  const CXXRecordDecl *Other = handleIn(Arg);
  return Other ? pointerOf(Arg, C.Values[Index], *Other) : None;
}

Register HandleCall::reference(Register Address) {
  // Thrust copies for the host what its references stand for.
  if (C.Result != None) {
    In.touchThrough(Address, Object, flow::UncertainOnHost);
    In.access(Address, flow::OnDevice);
    In.act(Op::Wait, None);
  }
  return C.Site->isGLValue() || C.Result != None ? givePointer(In, C, Address)
                                                 : None;
}

Register HandleCall::proxy() {
  const Register Address = In.loadPointer(C.This);
  if (C.Callee->getOverloadedOperator() == OO_Amp && C.Args.empty())
    return givePointer(In, C, Address);
  if (C.Callee->getOverloadedOperator() == OO_Equal && !Element.isNull())
    constructFrom(In, C, Element, Address);
  else if (!cast<CXXMethodDecl>(C.Callee)->isConst())
    In.forget(Address, In.sizeOf(Element));
  if (C.Result != None)
    In.assign(C.Result, C.Site->getType(), None);
  return None;
}

Register HandleCall::assignment() {
  const bool IsMove = C.Args.size() == 1 && C.Args[0]->isXValue() &&
                      handleIn(*C.Args[0]) == &Class;
  if (Kind == Handle::Inline) {
    In.callUnseen(C);
  } else if (Kind == Handle::Container && !IsMove) {
    fill(resize(In, Class, C.This, target(), givenCount(),
                siteOfCall(Role::Reallocation)));
  } else {
    destroyHandle(In, Class, C.This, siteOfCall(Role::Reallocation));
    take();
  }
  return C.This;
}

Register HandleCall::query() {
  if (Kind == Handle::Inline)
    return In.callUnseen(C);
  if (C.Result != None)
    In.assign(C.Result, C.Site->getType(), None);
  if (C.Site->isPRValue() && C.Site->getType()->isArithmeticType())
    In.discard(C.This);
  return None;
}

static Register makeOwner(FunctionLowering &In, const LoweredCall &C,
                          const CXXRecordDecl &Owner) {
  const QualType Element = elementTypeOf(Owner);
  const bool IsArray = argumentsOf(&Owner).front().getAsType()->isArrayType();
  // A class may choose another memory for itself, as managed ones do.
  const bool Chooses = nameOf(C.Callee) != "make_shared" &&
                       hasOperator(classOf(Element), OO_New);
  const Register Made = In.allocate(
      Chooses ? MemorySpace::Unknown : MemorySpace::Host,
      In.Unit.site(C.Site->getExprLoc(), displayName(*C.Callee),
                   Role::Allocation),
      Allocator::Unknown,
      IsArray && C.Args.size() == 1
          ? In.bytes(scalarOf(In, *C.Args[0], C.Values[0]), In.sizeOf(Element))
          : None);
  if (IsArray && C.Args.size() == 1 && isPlainData(Element, In.Context)) {
    In.noteWrittenSize(Made, C.Args[0], In.sizeOf(Element));
    In.access(Made, flow::Zeroes);
  } else if (IsArray)
    constructElements(In, C, Element, Made);
  else
    constructFrom(In, C, Element, Made);
  return givePointer(In, C, Made);
}

std::optional<Register> lowerHandleCall(FunctionLowering &In,
                                        const LoweredCall &C) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(C.Callee)) {
    if (handleOf(Constructor->getParent()) == Handle::None)
      return std::nullopt;
    return HandleCall(In, C, *C.Site, *Constructor->getParent()).construct();
  }
  if (C.Object) {
    const CXXRecordDecl *Class = handleIn(*C.Object);
    if (Class && llvm::is_contained({"clear", "erase", "pop_back", "reset"},
                                    nameOf(C.Callee)))
      In.destroyElements(elementTypeOf(*Class));
    return Class ? HandleCall(In, C, *C.Object, *Class).member() : std::nullopt;
  }
  const StringRef Name = nameOf(C.Callee);
  if (Name.starts_with("make_") && C.Result != None &&
      handleOf(classOf(C.Site->getType())) == Handle::Owner)
    return makeOwner(In, C, *classOf(C.Site->getType()));
  if (C.Args.empty() ||
      !(C.Callee->isOverloadedOperator() ||
        llvm::is_contained({"raw_pointer_cast", "device_pointer_cast", "data",
                            "begin", "end", "cbegin", "cend", "next", "prev",
                            "size", "distance"},
                           Name)))
    return std::nullopt;
  const Expr &First = *C.Args[0];
  if (!First.getType()->isRecordType()) {
    if (C.Callee->isOverloadedOperator() || Name == "size" ||
        Name == "distance")
      return std::nullopt;
    const Register Pointer = scalarOf(In, First, C.Values[0]);
    return givePointer(In, C,
                       llvm::is_contained({"next", "prev", "end", "cend"}, Name)
                           ? In.element(Pointer, {})
                           : Pointer);
  }
  const CXXRecordDecl *Class = handleIn(First);
  if (!Class ||
      llvm::is_contained({Handle::Proxy, Handle::Map, Handle::Optional},
                         handleOf(Class)))
    return std::nullopt;
  if (Name == "device_pointer_cast")
    return givePointer(In, C, In.loadPointer(C.Values[0]));
  if (C.Callee->isOverloadedOperator() && handleOf(Class) != Handle::Pointer)
    return C.Result == None ? std::optional(None) : std::nullopt;
  // As a member of its first argument.
  LoweredCall AsMember = C;
  AsMember.This = C.Values[0];
  AsMember.Args.erase(AsMember.Args.begin());
  AsMember.Values.erase(AsMember.Values.begin());
  if (Name == "size" || Name == "distance")
    return None;
  return HandleCall(In, AsMember, First, *Class).member();
}

} // namespace gpulambda
