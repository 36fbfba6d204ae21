// Chooses a call's model, and has those of the C++ library's utilities.
#include "analysis/lowering/LibraryModels.h"
#include "analysis/lowering/Containers.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "libraries/Handles.h"
#include "libraries/Libraries.h"
#include "libraries/Runtime.h"

namespace gpulambda {

Register scalarOf(FunctionLowering &In, const Expr &Arg, Register Lowered) {
  const QualType Type = Arg.getType();
  if (Type->isArrayType() || Type->isFunctionType() ||
      (Arg.isPRValue() && !Type->isRecordType()))
    return Lowered;
  if (Type->isRecordType())
    return llvm::is_contained(
               {Handle::Container, Handle::Owner, Handle::Pointer},
               handleOf(classOf(Type)))
               ? In.loadPointer(Lowered)
               : None;
  In.touch(Lowered, Arg, flow::Reads);
  return In.load(Lowered, Type);
}

Register givePointer(FunctionLowering &In, const LoweredCall &C,
                     Register Pointer) {
  if (C.Result != None)
    In.storePointer(C.Result, Pointer);
  return Pointer;
}

/// Whether code of the project's own copies a part, which may then hold other
/// memory. \p MayMove spares the classes that can be moved instead.
static bool hasOwnCopy(QualType Type, bool MayMove) {
  return hasPart(Type, [&](QualType Part) {
    const CXXRecordDecl *Class = Part->getAsCXXRecordDecl();
    return Class && Class->hasDefinition() && !isLibraryCode(*Class) &&
           Class->hasUserDeclaredCopyConstructor() &&
           Class->hasNonTrivialCopyConstructor() &&
           !(MayMove && Class->hasUserDeclaredMoveConstructor());
  });
}

Register convert(FunctionLowering &In, const Expr &Arg, Register Lowered,
                 QualType Type) {
  const QualType Target = Type.getNonReferenceType();
  const bool IsAlike = In.Context.hasSameUnqualifiedType(Target, Arg.getType());
  // The copy of a container has elements of its own.
  if (!Type->isReferenceType() && Arg.isLValue() &&
      hasPart(Target, [&](QualType Part) {
        return elementsOf(classOf(Part), In.P) == MemorySpace::Device;
      }))
    return None;
  if (!Type->isReferenceType() && hasOwnCopy(Target, !Arg.isLValue()))
    return None;
  if (IsAlike &&
      (Type->isReferenceType() ? Arg.isGLValue() : isAggregate(Type)))
    return Lowered;
  if (isAggregate(Target) || Arg.getType()->isRecordType())
    return None;
  const Register Value = scalarOf(In, Arg, Lowered);
  if (!Type->isReferenceType())
    return Value;
  const Register Slot = In.local(None);
  In.store(Slot, Target, Value);
  return Slot;
}

/// As an element of a std::vector<bool> does to bool.
static bool convertsTo(const Expr &Arg, QualType Type) {
  const CXXRecordDecl *Class = Arg.getType()->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         llvm::any_of(Class->getVisibleConversionFunctions(),
                      [&](const NamedDecl *D) {
                        const auto *To = dyn_cast<CXXConversionDecl>(D);
                        return To && To->getASTContext().hasSameUnqualifiedType(
                                         To->getConversionType(),
                                         Type.getNonReferenceType());
                      });
}

/// The one constructor that \p Args plainly suit; null if that is not so.
static const CXXConstructorDecl *
chooseConstructor(const CXXRecordDecl &Class, ArrayRef<const Expr *> Args) {
  const auto KindOf = [](QualType Type) {
    Type = Type.getNonReferenceType();
    return Type->isRecordType()                           ? 0
           : Type->isPointerType() || Type->isArrayType() ? 1
           : Type->isEnumeralType()                       ? 2
                                                          : 3;
  };
  const CXXConstructorDecl *Found = nullptr;
  for (const CXXConstructorDecl *Candidate : Class.ctors()) {
    // What the library's instance calls, it has marked.
    if (!Candidate->isReferenced() || Candidate->getNumParams() < Args.size() ||
        Candidate->getMinRequiredArguments() > Args.size())
      continue;
    if (!llvm::all_of(llvm::zip(Args, Candidate->parameters()), [&](auto Pair) {
          const auto [Arg, Param] = Pair;
          return KindOf(Arg->getType()) == KindOf(Param->getType()) ||
                 convertsTo(*Arg, Param->getType()) ||
                 (Param->getType().getNonReferenceType()->isRecordType() &&
                  !Candidate->isCopyOrMoveConstructor());
        }))
      continue;
    if (Found)
      return nullptr;
    Found = Candidate;
  }
  return Found;
}

void constructFrom(FunctionLowering &In, const LoweredCall &C, QualType Type,
                   Register Address) {
  if (C.Args.size() == 1 &&
      (!isAggregate(Type) ||
       In.Context.hasSameUnqualifiedType(Type, C.Args[0]->getType()))) {
    return In.assign(Address, Type,
                     hasOwnCopy(Type, /*MayMove=*/false)
                         ? None
                         : convert(In, *C.Args[0], C.Values[0], Type));
  }
  const CXXRecordDecl *Class = classOf(Type);
  if (handleOf(Class) == Handle::Owner && C.Args.size() == 1)
    return In.storePointer(
        Address,
        ownedAs(In, *Class, *C.Args[0], scalarOf(In, *C.Args[0], C.Values[0])));
  if (isThread(Class) && !C.Args.empty())
    return startThread(In, C);
  if (isNamed(Class, "std", "function") && C.Args.size() == 1)
    return storeCallable(In, *Class, Address, *C.Args[0], C.Values[0]);
  const CXXConstructorDecl *Constructor =
      Class && Class->hasDefinition() && !isLibraryCode(*Class)
          ? chooseConstructor(*Class, C.Args)
          : nullptr;
  if (!Constructor) {
    for (auto [Arg, Value] : llvm::zip(C.Args, C.Values))
      In.escape(In.argument(*Arg, Value, {}));
    return In.assign(Address, Type, None);
  }
  if (Constructor->isTrivial())
    return;
  SmallVector<flow::Argument> Given;
  for (auto [Index, Param] : llvm::enumerate(Constructor->parameters())) {
    if (Index >= C.Args.size()) {
      const bool IsKnown =
          Param->hasDefaultArg() && !Param->hasUninstantiatedDefaultArg();
      Given.push_back({IsKnown ? In.lower(Param->getDefaultArg()) : None});
      continue;
    }
    Given.push_back(handOn(In, *C.Args[Index], C.Values[Index]));
    Given.back().Value =
        convert(In, *C.Args[Index], C.Values[Index], Param->getType());
  }
  In.invoke(Op::Call, *Constructor, {Address, None, In.sizeOf(Type), true},
            Given,
            In.Unit.site(C.Site->getBeginLoc(), displayName(*Constructor)));
}

void constructElements(FunctionLowering &In, const LoweredCall &C,
                       QualType Element, Register Elements) {
  const CXXRecordDecl *Class = Element.isNull() ? nullptr : classOf(Element);
  if (!Class || !Class->hasDefinition())
    return;
  if (handleOf(Class) == Handle::Container &&
      elementsOf(Class, In.P) == MemorySpace::Host)
    In.storePointer(
        In.element(Elements, Element),
        In.allocate(MemorySpace::Host,
                    In.Unit.site(C.Site->getExprLoc(), displayName(*Class),
                                 Role::ContainerElements)));
  else if (const CXXConstructorDecl *Default =
               isLibraryCode(*Class) ? nullptr : chooseConstructor(*Class, {});
           Default && !Default->isTrivial())
    constructFrom(In, {{C.Site, C.Callee, nullptr, {}}}, Element,
                  In.element(Elements, Element));
}

/// Puts each argument into the next part of the result that has its type, as
/// the makers of pairs and of Thrust's iterators do.
static Register assemble(FunctionLowering &In, const LoweredCall &C) {
  const QualType Whole = C.Site->getType();
  const Register Made = C.Result;
  In.assign(Made, Whole, None);
  llvm::SmallDenseSet<std::pair<int64_t, const Type *>> Filled;
  for (auto [Arg, Value] : llvm::zip(C.Args, C.Values)) {
    const QualType Type = Arg->getType()->isArrayType()
                              ? In.Context.getArrayDecayedType(Arg->getType())
                              : Arg->getType();
    std::optional<int64_t> Place;
    forEachPart(Whole, 0, [&](QualType Part, int64_t Offset) {
      const bool Fits = In.Context.hasSameUnqualifiedType(Part, Type);
      if (Fits && !Place &&
          Filled.insert({Offset, Part.getCanonicalType().getTypePtr()}).second)
        Place = Offset;
      return !Fits && !Place;
    });
    if (Place)
      In.assign(In.offset(Made, Place), Type, convert(In, *Arg, Value, Type));
    else
      In.escape(In.argument(*Arg, Value, {}));
  }
  return Made;
}

/// std::get of a pair or a tuple, which lie as assemble has put them.
static std::optional<Register> lowerGet(FunctionLowering &In,
                                        const LoweredCall &C) {
  const auto Parts = argumentsOf(classOf(C.Args[0]->getType()));
  const TemplateArgumentList *Asked = C.Callee->getTemplateSpecializationArgs();
  if (!Asked || Asked->get(0).getKind() != TemplateArgument::Integral)
    return std::nullopt;
  const auto Through = ArrayRef(Parts).take_front(
      Asked->get(0).getAsIntegral().getZExtValue() + 1);
  const auto IsAlike = [&](QualType Part) {
    return In.Context.hasSameUnqualifiedType(Part, Through.back().getAsType());
  };
  int64_t Left = llvm::count_if(Through, [&](const TemplateArgument &Part) {
    return IsAlike(Part.getAsType());
  });
  Register Address = None;
  forEachPart(C.Args[0]->getType(), 0, [&](QualType Part, int64_t Offset) {
    if (IsAlike(Part) && --Left == 0)
      Address = In.offset(C.Values[0], Offset);
    return !IsAlike(Part);
  });
  return Through.back().getAsType()->isReferenceType() ? In.loadPointer(Address)
                                                       : Address;
}

static Register swapValues(FunctionLowering &In, Register One, Register Other,
                           QualType Type) {
  const uint32_t Size = In.sizeOf(Type);
  const Register Spare = In.local(None);
  In.copy(Spare, One, Size);
  In.copy(One, Other, Size);
  In.copy(Other, Spare, Size);
  return None;
}

/// As make_int2.
static bool isVectorMaker(const Call &C) {
  const CXXRecordDecl *Made = classOf(C.Site->getType());
  return nameOf(C.Callee) == ("make_" + nameOf(Made)).str() &&
         topNamespaceOf(Made).empty() &&
         C.Args.size() == llvm::range_size(Made->fields()) &&
         llvm::all_of(C.Args, [](const Expr *Arg) {
           return Arg->getType()->isIntegerType();
         });
}

static std::optional<Register> lowerUtility(FunctionLowering &In,
                                            const LoweredCall &C) {
  const StringRef Name = nameOf(C.Callee);
  const QualType First = C.Args.empty() ? QualType() : C.Args[0]->getType();
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (!Method && C.Args.size() == 1 &&
      llvm::is_contained({"move", "forward", "as_const", "addressof", "launder",
                          "assume_aligned"},
                         Name))
    return C.Values[0];
  if (Name == "get" && !Method && C.Args.size() == 1 &&
      topNamespaceOf(C.Callee) == "std" &&
      llvm::is_contained({"pair", "tuple"}, nameOf(classOf(First))))
    return lowerGet(In, C);
  if (Name == "__builtin_expect" || Name == "__builtin_assume_aligned")
    return C.Values[0];
  if (Name == "swap" && C.Args.size() == (Method ? 1 : 2) &&
      C.Args[0]->isGLValue() && In.sizeOf(First) &&
      (Method || !hasOwnCopy(First, /*MayMove=*/true)))
    return swapValues(In, Method ? C.This : C.Values[1], C.Values[0], First);
  if (Name == "exchange" && !Method && C.Args.size() == 2 && isTracked(First)) {
    const Register Old = scalarOf(In, *C.Args[0], C.Values[0]);
    In.store(C.Values[0], First, scalarOf(In, *C.Args[1], C.Values[1]));
    return Old;
  }
  const CXXRecordDecl *Made =
      C.Result != None ? classOf(C.Site->getType()) : nullptr;
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(C.Callee);
  if (Made && (isAssembled(*Made) || isVectorMaker(C)) &&
      (Constructor ? !Constructor->isCopyOrMoveConstructor()
                   : Name.starts_with("make_")))
    return assemble(In, C);
  // The copy of a view, a pair or a tensor refers to the same memory.
  if (Method && C.Args.size() == 1 &&
      ((Constructor && Constructor->isCopyOrMoveConstructor()) ||
       Method->isCopyAssignmentOperator() ||
       Method->isMoveAssignmentOperator()) &&
      handleOf(Method->getParent()) == Handle::None &&
      !entryFor(&Description::Containers, *Method->getParent(),
                In.P.descriptions()) &&
      handleOf(classOf(C.Args[0]->IgnoreImpCasts()->getType())) ==
          Handle::None) {
    if (isNumber(First))
      In.touch(C.Values[0], *C.Args[0], flow::Reads);
    if (C.Object)
      In.touch(C.This, *C.Object, flow::Writes);
    In.assign(C.This, First, C.Values[0]);
    return C.This;
  }
  return std::nullopt;
}

static bool comparesText(const Call &C) {
  const auto IsString = [](const Expr *Operand) {
    return Operand &&
           nameOf(classOf(Operand->getType())).starts_with("basic_string");
  };
  if (llvm::is_contained({"strcmp", "strncmp", "strcasecmp"}, nameOf(C.Callee)))
    return true;
  return (IsString(C.Object) || llvm::any_of(C.Args, IsString)) &&
         (nameOf(C.Callee) == "compare" ||
          llvm::is_contained({OO_EqualEqual, OO_ExclaimEqual},
                             C.Callee->getOverloadedOperator()));
}

/// As std::invoke and the result of std::mem_fn may. A stream's manipulator
/// only formats.
static bool mayRunGivenFunction(const Call &C) {
  if (C.Callee->getOverloadedOperator() == OO_LessLess)
    return false;
  const auto IsCode = [](QualType Part) {
    return Part->isFunctionPointerType() || Part->isMemberFunctionPointerType();
  };
  return (C.Object && C.Callee->getOverloadedOperator() == OO_Call &&
          hasPart(C.Object->getType(), IsCode)) ||
         llvm::any_of(C.Args, [&](const Expr *Arg) {
           const FunctionDecl *Given =
               addressedFunction(Arg->IgnoreParenImpCasts());
           return Given ? !isOfHostLibrary(*Given) : IsCode(Arg->getType());
         });
}

static std::optional<Register> applyModel(FunctionLowering &In,
                                          const LoweredCall &C) {
  if (isOwnLauncher(*C.Callee, In.P))
    return lowerAlgorithm(In, C);
  if (const std::optional<Register> Lent = lowerContainerAccess(In, C))
    return Lent;
  if (entryFor(&Description::Functions, *C.Callee, In.P.ownDescriptions()))
    if (const std::optional<Register> Result = lowerRuntimeCall(In, C))
      return Result;
  if (!isLibraryCode(*C.Callee) && !C.Callee->getBuiltinID()) {
    // A finding about a free names the runtime's function.
    const RuntimeFunction Known = runtimeFunction(*C.Callee, In.P);
    return Known.IsForwarded && Known.Does != Effect::Frees
               ? lowerRuntimeCall(In, C)
               : std::nullopt;
  }
  readTexts(In, C);
  for (const auto Model :
       {lowerUtility, lowerDimensions, lowerViewCall, lowerRuntimeCall,
        lowerCallableCall, lowerHandleCall, lowerAlgorithm})
    if (const std::optional<Register> Result = Model(In, C))
      return Result;

  touchNumbers(In, C);
  if (C.Object)
    C.Object->getType()->isPointerType() ? In.touchThrough(C.This, *C.Object)
                                         : In.touch(C.This, *C.Object);
  if (isOfHostLibrary(*C.Callee)) {
    if (mayRunGivenFunction(C))
      In.act(Op::Wait, None);

  } else if (!C.Callee->getBuiltinID()) {
    In.lendBuffers(C);
    if (!isOfCLibrary(*C.Callee)) {
      In.runUnseen(C);
      if (!annotationOf(*C.Callee).Device && !C.Callee->isConstexpr())
        In.act(Op::Wait, None, None, 1);
    }
  }
  // It may poll a flag that a kernel sets.
  if (C.Object && nameOf(dyn_cast<NamedDecl>(C.Callee->getDeclContext()))
                      .contains("atomic"))
    In.act(Op::Wait, None);
  return In.callUnseen(C);
}

/// Whether \p C works out an integer from others, as min and __mul24 do.
static bool computesInteger(const Call &C) {
  return C.Site->isPRValue() && C.Site->getType()->isIntegerType() &&
         !C.Object && llvm::all_of(C.Args, [](const Expr *Arg) {
           return Arg->isPRValue() && Arg->getType()->isIntegerType();
         });
}

std::optional<Register> lowerByModel(FunctionLowering &In,
                                     const LoweredCall &C) {
  const std::optional<Register> Result = applyModel(In, C);
  // A name often picks a mode, so its test counts as a comparison, which may be
  // a guard.
  if (Result == None && comparesText(C))
    return In.binary(flow::Operator::Subtract, In.some(None), In.some(None));
  if (Result != None || !computesInteger(C))
    return Result;
  Register Number = None;
  for (const Register Operand : C.Values)
    Number = In.derivedFrom(Number, Operand);
  return Number;
}

} // namespace gpulambda
