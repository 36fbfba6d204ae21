#include "analysis/lowering/Containers.h"
#include "analysis/lowering/Labels.h"
#include "analysis/lowering/LibraryModels.h"
#include "ast/ExecutionSpace.h"
#include "libraries/Handles.h"

namespace gpulambda {
namespace {

const CXXRecordDecl *handleIn(const Expr &E) {
  const QualType Type = E.IgnoreParenImpCasts()->getType();
  return findInHierarchy(Type->isPointerType() ? Type->getPointeeCXXRecordDecl()
                                               : classOf(Type),
                         [](const CXXRecordDecl &Class) {
                           return handleOf(&Class) != Handle::None;
                         });
}

/// One call of a member of a handle, or of a function that stands for one.
class HandleCall {
public:
  HandleCall(FunctionLowering &In, const LoweredCall &C, const Expr &Object,
             const CXXRecordDecl &Class)
      : In(In), C(C), Object(Object), Class(Class), Kind(handleOf(&Class)),
        Element(elementTypeOf(Class)) {}

  Register construct() {
    if (Kind == Handle::Optional)
      return setOptional();
    if (Kind == Handle::Map)
      return makeMap();
    if (Kind == Handle::Inline)
      return In.callUnseen(C);
    const bool IsMove = !C.Args.empty() && C.Args[0]->isXValue() &&
                        handleIn(*C.Args[0]) == &Class;
    if (Kind != Handle::Container || IsMove)
      return take();
    const uint32_t Unit = unitOf(In, Class);
    const Register Size = Unit ? In.bytes(givenCount(), Unit) : None;
    const VarDecl *Var = In.P.variableInitialisedBy(*C.Site);
    const Register Elements =
        ownAllocatorOf(Class)
            ? callAllocator()
            : In.allocate(
                  elementsOf(&Class, In.P),
                  In.Unit.site(Var ? Var->getLocation() : C.Site->getExprLoc(),
                               displayName(Class), Role::ContainerElements),
                  isOnDevice() ? Allocator::Cuda : Allocator::Unknown, Size,
                  isOnDevice() ? Size : None);
    if (elementsOf(&Class, In.P) != MemorySpace::Host)
      In.Unit.place(Element);
    if (!C.Args.empty() && !isa<CXXDefaultArgExpr>(C.Args[0]) &&
        C.Args[0]->getType()->isArithmeticType())
      touchElements(Elements);
    fill(Elements);
    In.storePointer(C.This, Elements);
    return C.This;
  }

  std::optional<Register> member() {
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
    if (llvm::is_contained({"end", "cend", "subspan", "first", "last", "substr",
                            "next", "prev"},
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

private:
  bool isOnDevice() const {
    return elementsOf(&Class, In.P) == MemorySpace::Device;
  }

  SiteId siteOfCall(Role Is) {
    const bool IsNew = &Object == C.Site;
    return In.Unit.site(C.Site->getExprLoc(), IsNew ? "" : labelOf(&Object), Is,
                        In.Unit.site(C.Site->getExprLoc(), displayName(Class)));
  }

  /// Takes over the pointer in the first argument.
  Register take() {
    Register Pointer = C.Args.empty() ? In.constant(0) : pointerIn(0);
    if (Kind == Handle::Owner && !C.Args.empty())
      Pointer = ownedAs(In, Class, *C.Args[0], Pointer);
    if (nameOf(&Class) == "reverse_iterator")
      Pointer = In.element(Pointer, Element);
    const bool IsRaw = !C.Args.empty() && C.Args[0]->getType()->isPointerType();
    // When the last owner dies is not known, but how it frees is.
    if (IsRaw && nameOf(&Class) == "shared_ptr")
      runDeleter(In, Class, Pointer, siteOfCall(Role::Destruction),
                 C.Args.size() > 1 ? C.Args[1]->getType() : QualType(),
                 flow::Deferred);
    In.storePointer(C.This, Pointer);
    return C.This;
  }

  /// The number of elements that the arguments give a vector.
  Register givenCount() {
    if (C.Args.empty() || isa<CXXDefaultArgExpr>(C.Args[0]))
      return In.constant(0);
    if (C.Args[0]->getType()->isIntegralOrEnumerationType())
      return scalarOf(In, *C.Args[0], C.Values[0]);
    const CXXRecordDecl *Other =
        C.Args[0]->getType()->isRecordType() ? handleIn(*C.Args[0]) : nullptr;
    return Other && unitOf(In, *Other)
               ? countOf(In, *Other, In.loadPointer(C.Values[0]))
               : None;
  }

  /// Notes that \p Elements get new data, from \p Source unless that is None.
  void noteFill(Register Elements, Register Source = None,
                bool IsFromDevice = false) {
    if (isOnDevice() || IsFromDevice)
      In.operate(Op::Transfer,
                 {{In.some(Elements)}, {Source}, {}, {}, {}, {}, {}},
                 siteOfCall(Role::Plain));
    else if (Elements != None)
      In.access(Elements);
  }

  Register callAllocator() {
    const FunctionDecl &Allocate = *ownAllocatorOf(Class);
    const SmallVector<flow::Argument> Unknown(Allocate.getNumParams() +
                                              Allocate.isCXXInstanceMember());
    return In.call(Op::Call, In.function(Allocate, {}), Unknown,
                   In.Unit.site(C.Site->getExprLoc(), displayName(Allocate)));
  }

  /// A standard container writes its elements itself, unless its allocator
  /// does.
  void touchElements(Register Elements) {
    const FunctionDecl *Allocate = ownAllocatorOf(Class);
    if (Allocate && topNamespaceOf(&Class) == "std" &&
        Allocate->getDeclContext()
            ->lookup(&In.Context.Idents.get("construct"))
            .empty())
      In.touchThrough(Elements, Object);
  }

  Register setOptional() {
    const CXXRecordDecl *Given =
        C.Args.empty() ? nullptr : classOf(C.Args[0]->getType());
    if (Given == &Class)
      In.copy(C.This, C.Values[0], In.sizeOf(Element));
    else if (C.Args.empty() || nameOf(Given) == "nullopt_t")
      In.copy(C.This, In.add(Op::Undefined), In.sizeOf(Element));
    else
      constructFrom(In, C, Element, C.This);
    return C.This;
  }

  std::optional<Register> optional() {
    const OverloadedOperatorKind Operator = C.Callee->getOverloadedOperator();
    if (Operator == OO_Equal || nameOf(C.Callee) == "emplace")
      return setOptional();
    if (Operator == OO_Star || Operator == OO_Arrow ||
        nameOf(C.Callee) == "value")
      return C.This;
    return In.callUnseen(C);
  }

  Register makeMap() {
    if (!C.Args.empty())
      return In.callUnseen(C);
    const Register Values = In.allocate(MemorySpace::Unknown, None);
    In.storePointer(C.This, Values);
    if (!Element.isNull() && handleOf(classOf(Element)) == Handle::Container)
      constructElements(In, C, Element, Values);
    return C.This;
  }

  /// Which key is meant is not known, so a value is any that was stored.
  Register map() {
    if (C.Callee->getOverloadedOperator() == OO_Subscript ||
        nameOf(C.Callee) == "at")
      return In.element(target(), Element);
    if (llvm::is_contained({"count", "contains", "size", "empty"},
                           nameOf(C.Callee)))
      return query();
    return In.callUnseen(C);
  }

  Register index() const {
    return C.Args.empty() || C.Args[0]->isGLValue() ? None : C.Values[0];
  }

  Register pointerOf(const Expr &E, Register Address, const CXXRecordDecl &Of) {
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

  Register target() { return pointerOf(Object, C.This, Class); }

  Register pointerIn(size_t Index) {
    const Expr &Arg = *C.Args[Index];
    if (!Arg.getType()->isRecordType())
      return Arg.getType()->isArithmeticType()
                 ? None
                 : scalarOf(In, Arg, C.Values[Index]);
    const CXXRecordDecl *Other = handleIn(Arg);
    return Other ? pointerOf(Arg, C.Values[Index], *Other) : None;
  }

  Register reference(Register Address) {
    // Thrust copies for the host what its references stand for.
    if (C.Result != None) {
      In.touchThrough(Address, Object, flow::UncertainOnHost);
      In.access(Address, flow::OnDevice);
      In.act(Op::Wait, None);
    }
    return C.Site->isGLValue() || C.Result != None ? givePointer(In, C, Address)
                                                   : None;
  }

  Register proxy() {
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

  /// As vector<float>(n) and resize(n) do.
  bool givesZeros() {
    const auto IsWritten = [](const Expr *Arg) {
      return !isa<CXXDefaultArgExpr>(Arg);
    };
    return (isa<CXXConstructorDecl>(C.Callee) ||
            nameOf(C.Callee) == "resize") &&
           unitOf(In, Class) && elementsOf(&Class, In.P) == MemorySpace::Host &&
           llvm::count_if(C.Args, IsWritten) == 1 &&
           C.Args[0]->getType()->isIntegerType() &&
           isPlainData(Element, In.Context);
  }

  /// Gives \p Elements what the arguments have: another container's, a range's
  /// or one value.
  void fill(Register Elements) {
    const auto *Range = llvm::find_if(C.Args, [](const Expr *Arg) {
      return Arg->getType()->isPointerType() || handleIn(*Arg);
    });
    const CXXRecordDecl *From =
        Range == C.Args.end() ? nullptr : handleIn(**Range);
    const bool IsFromDevice =
        From && (elementsOf(From, In.P) == MemorySpace::Device ||
                 isDevicePointer(*From, In.P));
    if (Range != C.Args.end() && (isOnDevice() || IsFromDevice))
      noteFill(Elements, In.some(pointerIn(Range - C.Args.begin())),
               IsFromDevice);
    else if (givesZeros())
      In.access(Elements, flow::Zeroes);
    else if (!isa<CXXConstructorDecl>(C.Callee) ||
             (unitOf(In, Class) && !isOnDevice() && !C.Args.empty()))
      noteFill(Elements);
    for (auto [Index, Arg] : llvm::enumerate(C.Args)) {
      const bool IsValue =
          !Element.isNull() && Arg->isGLValue() &&
          In.Context.hasSameUnqualifiedType(Arg->getType(), Element);
      // Its copies would all stand for the same elements.
      if (IsValue && handleOf(classOf(Element)) == Handle::Container) {
        In.escape(In.argument(*Arg, C.Values[Index], {}));
        return In.forget(Elements, 0);
      }
      if (IsValue && !Element->isArithmeticType()) {
        LoweredCall One{
            {C.Site, C.Callee, nullptr, {Arg}}, None, {C.Values[Index]}};
        return constructFrom(In, One, Element, In.element(Elements, Element));
      }
      if (IsValue)
        In.touch(C.Values[Index], *Arg);
      if (IsValue || (!Arg->getType()->isPointerType() && !handleIn(*Arg)) ||
          nameOf(C.Callee) == "insert" || nameOf(C.Callee) == "erase")
        continue;
      const Register Source = pointerIn(Index);
      if (Arg->getType()->isPointerType() && Arg->isPRValue())
        In.touchThrough(Source, *Arg,
                        Index == 0 && !isOnDevice() && unitOf(In, Class)
                            ? flow::Reads
                            : flow::FactFlags());
      if (!Element.isNull() && !Element->isArithmeticType())
        return In.copy(Elements, Source, 0);
    }
    if (!Element.isNull() && Element->isIntegralOrEnumerationType())
      In.copy(Elements, None, 0, None,
              givesZeros() ||
                      (C.Args.empty() && isa<CXXConstructorDecl>(C.Callee))
                  ? flow::Zeroes
                  : flow::FactFlags());
    if (!isOnDevice() && !C.Args.empty() &&
        C.Args[0]->getType()->isIntegerType())
      constructElements(In, C, Element, Elements);
  }

  Register assignment() {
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

  /// The elements of a container stay in one kind of memory, whatever it does.
  Register change() {
    const StringRef Name = nameOf(C.Callee);
    if (cast<CXXMethodDecl>(C.Callee)->isConst())
      return query();
    const SiteId Site = siteOfCall(Role::Reallocation);
    if (llvm::is_contained({"reserve", "clear", "pop_back", "shrink_to_fit"},
                           Name)) {
      Register Kept = In.loadPointer(C.This);
      if (Name == "reserve" || Name == "shrink_to_fit")
        Kept = resize(In, Class, C.This, Kept,
                      C.Args.empty() ? None : givenCount(), Site);
      resize(In, Class, C.This, Kept, None, None);
      return query();
    }
    Register Elements = target();
    const bool Appends = isOnDevice() && Name.ends_with("_back");
    const Register Count =
        Name == "resize" || Name == "assign" ? givenCount()
        : Appends ? In.binary(flow::Operator::Add, countOf(In, Class, Elements),
                              In.constant(1))
                  : None;
    Elements = resize(In, Class, C.This, Elements, Count, Site);
    if (llvm::is_contained({"push_back", "emplace_back", "resize", "assign"},
                           Name))
      touchElements(Elements);
    if (Element.isNull() || Element->isArithmeticType() ||
        llvm::is_contained({"resize", "assign"}, Name)) {
      fill(Elements);
    } else if (Name == "push_back" || Name == "emplace_back") {
      const Register Last = In.element(Elements, Element);
      constructFrom(In, C, Element, Last);
      return Last;
    } else {
      return shift(Elements);
    }
    return query();
  }

  /// As "insert" and "erase" do.
  Register shift(Register Elements) {
    const bool Inserts =
        nameOf(C.Callee) == "insert" && C.Args.size() == 2 &&
        In.Context.hasSameUnqualifiedType(C.Args[1]->getType(), Element);
    if (!Inserts && nameOf(C.Callee) != "erase") {
      In.escape({Elements, None, 0, true});
      LoweredCall Rest = C;
      Rest.Object = nullptr;
      return In.callUnseen(Rest);
    }
    if (Inserts)
      constructFrom(
          In, {{C.Site, C.Callee, nullptr, {C.Args[1]}}, None, {C.Values[1]}},
          Element, In.element(Elements, Element));
    In.copy(In.element(Elements, Element), In.element(Elements, Element),
            In.sizeOf(Element));
    In.escape({Elements, None, 0, true}, flow::KeepsPointers);
    return givePointer(In, C, In.element(Elements, Element));
  }

  Register query() {
    if (Kind == Handle::Inline)
      return In.callUnseen(C);
    if (C.Result != None)
      In.assign(C.Result, C.Site->getType(), None);
    return None;
  }

  FunctionLowering &In;
  const LoweredCall &C;
  const Expr &Object;
  const CXXRecordDecl &Class;
  const Handle Kind;
  const QualType Element;
};

Register makeOwner(FunctionLowering &In, const LoweredCall &C,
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
  if (IsArray)
    constructElements(In, C, Element, Made);
  else
    constructFrom(In, C, Element, Made);
  return givePointer(In, C, Made);
}

} // namespace

std::optional<Register> lowerHandleCall(FunctionLowering &In,
                                        const LoweredCall &C) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(C.Callee)) {
    if (handleOf(Constructor->getParent()) == Handle::None)
      return std::nullopt;
    return HandleCall(In, C, *C.Site, *Constructor->getParent()).construct();
  }
  if (C.Object) {
    const CXXRecordDecl *Class = handleIn(*C.Object);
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
