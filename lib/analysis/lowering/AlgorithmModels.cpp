#include "analysis/lowering/Labels.h"
#include "analysis/lowering/LibraryModels.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "libraries/Algorithms.h"
#include "libraries/Handles.h"
#include "libraries/KokkosTraits.h"
#include "libraries/Libraries.h"

namespace gpulambda {
namespace {

/// A call of a library that uses ranges, or runs callables.
class Algorithm {
public:
  Algorithm(FunctionLowering &In, const LoweredCall &C)
      : In(In), C(C), Launched(In.Unit.launchAt(*C.Site)),
        Site(In.siteOfCall(C)) {}

  const Launch *launch() const { return Launched; }

  /// From here on nothing is used unless \p Value is not 0.
  void runsOnlyIf(Register Value) { Runs = Value; }

  /// Uses each range on the side \p On, or else on that which its type says.
  void useRanges(std::optional<Side> On) {
    const SiteId Whole = In.Unit.fixableSite(*C.Site, displayName(*C.Callee));
    for (auto [Arg, Value, Param] :
         llvm::zip(C.Args, C.Values, C.Callee->parameters())) {
      if (!isRange(C, *Param))
        continue;
      const SiteId Where = In.Unit.site(stripCopies(Arg)->getBeginLoc(),
                                        labelOf(Arg), Role::Range, Whole);
      const auto Use = [&](Register Pointer, QualType Element, bool OnDevice) {
        In.use(ifItRuns(Pointer), Where, OnDevice ? flow::OnDevice : 0);
        Ranges.emplace_back(Pointer, Element);
      };
      const QualType Type = Param->getType();
      if (Type->isPointerType()) {
        Use(Value, Type->getPointeeType(), On == Side::Device);
        continue;
      }
      const Register Iterator = Value;
      forEachPart(Type, 0, [&](QualType Part, int64_t Offset) {
        const CXXRecordDecl *Class = Part->getAsCXXRecordDecl();
        if (Part->isObjectPointerType() || handleOf(Class) == Handle::Pointer)
          Use(In.loadPointer(In.offset(Iterator, Offset)),
              Class ? elementTypeOf(*Class) : Part->getPointeeType(),
              On ? On == Side::Device : Class && isDevicePointer(*Class, In.P));
        return Class && mayHoldIterators(*Class);
      });
    }
  }

  /// Runs the project's callables among the arguments, and in their iterators.
  void runCallables(Side On, uint8_t Flags = 0) {
    for (auto [Arg, Value] : llvm::zip(C.Args, C.Values)) {
      const flow::Argument Whole = handOn(In, *Arg, Value);
      forEachPart(Arg->getType(), 0, [&](QualType Part, int64_t Offset) {
        const CXXRecordDecl *Class = Part->getAsCXXRecordDecl();
        if (!Class || isLibraryCode(*Class))
          return Class && mayHoldIterators(*Class);
        if (!isElementType(C, *Class) && (On == Side::Host || !Launched ||
                                          Launched->Carried.contains(Class))) {
          flow::Argument Callable = Whole;
          Callable.Value = In.offset(Whole.Value, Offset);
          run(*Class, Part, Callable, On, Flags);
        }
        return false;
      });
    }
  }

  /// An iterator in the result is a position in one of the ranges of its type.
  Register finish() {
    const QualType Type = C.Site->getType();
    SmallVector<std::pair<int64_t, Register>, 2> Positions;
    forEachPart(Type, 0, [&](QualType Part, int64_t Offset) {
      if (const Register Position = positionIn(Part); Position != None)
        Positions.emplace_back(Offset, Position);
      return nameOf(classOf(Part)).contains("pair");
    });
    In.callUnseen(C);
    for (const auto &[Offset, Position] : Positions)
      In.storePointer(In.offset(C.Result, Offset), Position);
    if (nameOf(Type->getAsTagDecl()).starts_with("cudaError"))
      return In.constant(0);
    return Positions.empty() ? None : Positions.front().second;
  }

private:
  Register positionIn(QualType Iterator) {
    Register Any = None;
    if (Ranges.empty() || (!Iterator->isPointerType() &&
                           handleOf(classOf(Iterator)) != Handle::Pointer))
      return None;
    for (auto [Arg, Value] : llvm::zip(C.Args, C.Values)) {
      if (!Arg->isPRValue() ||
          !In.Context.hasSameUnqualifiedType(Arg->getType(), Iterator))
        continue;
      const Register Within =
          In.some(In.element(scalarOf(In, *Arg, Value), {}));
      Any = Any == None ? Within
                        : In.add({Op::Select, MemorySpace::Unknown, 0,
                                  In.some(None), Any, Within});
    }
    return Any;
  }

  Register ifItRuns(Register Value) {
    return Runs == None || Value == None
               ? Value
               : In.add({Op::Select, MemorySpace::Unknown, 0, Runs, Value,
                         In.add(Op::Undefined)});
  }

  void run(const CXXRecordDecl &Class, QualType Type, flow::Argument Callable,
           Side On, uint8_t Flags) {
    SmallVector<const FunctionDecl *, 2> Members = membersRunBy(C, Class);
    // That is a mistake of another kind.
    if (On == Side::Host && !(Flags & flow::UncertainOnHost) &&
        !(In.owner() && isDeviceOnly(*In.owner())))
      llvm::erase_if(Members,
                     [](const FunctionDecl *F) { return isDeviceOnly(*F); });
    if (On == Side::Device && !Members.empty()) {
      const Register Copy = In.local(None, flow::OnDevice);
      In.assign(Copy, Type, Callable.Value);
      Callable.Value = ifItRuns(Copy);
    }
    for (const FunctionDecl *F : Members) {
      SmallVector<flow::Argument> Given;
      for (const ParmVarDecl *Param : F->parameters())
        Given.push_back({elementFor(Param->getType())});
      In.invoke(On == Side::Device ? Op::Launch : Op::Call, *F, Callable, Given,
                Site, Flags);
    }
  }

  /// An element of the one range that has such, if they can hold pointers.
  Register elementFor(QualType Param) {
    const QualType Wanted = Param.getNonReferenceType();
    const auto Fits = [&](const auto &Range) {
      return !Range.second.isNull() &&
             In.Context.hasSameUnqualifiedType(Range.second, Wanted);
    };
    if (Wanted->isArithmeticType() || llvm::count_if(Ranges, Fits) != 2)
      return None;
    const Register Element =
        In.element(llvm::find_if(Ranges, Fits)->first, Wanted);
    if (Param->isReferenceType())
      return Element;
    if (!isAggregate(Param))
      return In.load(Element, Wanted);
    const Register Copy = In.local(None, flow::OnDevice);
    In.assign(Copy, Wanted, Element);
    return Copy;
  }

  FunctionLowering &In;
  const LoweredCall &C;
  const Launch *Launched;
  const SiteId Site;
  Register Runs = None;
  SmallVector<std::pair<Register, QualType>> Ranges;
};

void lowerThrust(Algorithm &A, FunctionLowering &In, const LoweredCall &C) {
  const bool IsOnDevice = Thrust.IsLaunch(C, In.P);
  const CXXRecordDecl *Policy =
      thrustPolicyOf(C) ? classOf(C.Args[0]->IgnoreImpCasts()->getType())
                        : nullptr;
  // Another system may be the device, and a policy may copy between two.
  if ((IsOnDevice && !thrustUsesGpu(In.P)) ||
      (Policy && ((!IsOnDevice && !isLibraryCode(*Policy)) ||
                  nameOf(Policy).contains("cross_system"))))
    return IsOnDevice && A.launch() ? A.runCallables(Side::Device) : void();
  const Side On = IsOnDevice ? Side::Device : Side::Host;
  A.useRanges(Policy && (IsOnDevice || unwrapsIterators(*C.Callee))
                  ? std::optional(On)
                  : std::nullopt);
  A.runCallables(On);
}

void lowerCub(Algorithm &A, const LoweredCall &C) {
  // Asked for the size of its storage, it reads nothing.
  const bool HasStorage = C.Callee->getNumParams() &&
                          nameOf(C.Callee->getParamDecl(0)) == "d_temp_storage";
  if (HasStorage)
    A.runsOnlyIf(C.Values[0]);
  A.useRanges(Side::Device);
  A.runCallables(Side::Device);
}

} // namespace

std::optional<Register> lowerAlgorithm(FunctionLowering &In,
                                       const LoweredCall &C) {
  const bool HasCallable = llvm::any_of(C.Args, [](const Expr *Arg) {
    const CXXRecordDecl *Class = classOf(Arg->getType());
    return Class && Class->isLambda();
  });
  const Library *Known = libraryOf(*C.Callee);
  const bool IsThrust = isThrustAlgorithm(*C.Callee);
  const bool IsStandard = isStandardAlgorithm(*C.Callee);
  const bool IsPattern = isParallelPattern(*C.Callee);
  if (!In.Unit.launchAt(*C.Site) && !HasCallable && !IsThrust && !IsStandard &&
      !IsPattern && !isListed(*C.Callee, In.P.options().Launchers))
    return std::nullopt;
  Algorithm A(In, C);
  if (IsThrust) {
    lowerThrust(A, In, C);
  } else if (Known == &Cub && A.launch()) {
    lowerCub(A, C);
  } else if (IsStandard) {
    A.useRanges(std::nullopt);
    A.runCallables(Side::Host);
  } else if (IsPattern && !isNestedPattern(C)) {
    if (const std::optional<Side> On = sideOfPattern(In, C))
      A.runCallables(*On, doubtsAboutBackEnd(In, *C.Site));
  } else if (A.launch()) {
    A.runCallables(Side::Device);
  } else if (runsCallablesAtOnce(*C.Callee)) {
    A.runCallables(Side::Host);
  } else if (!isa<CXXConstructorDecl>(C.Callee)) {
    // Device code can only hand a lambda to a library to have it run there.
    A.runCallables(Side::Host, flow::UncertainOnHost);
  }
  return A.finish();
}

} // namespace gpulambda
