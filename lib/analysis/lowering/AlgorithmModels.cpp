#include "analysis/lowering/Labels.h"
#include "analysis/lowering/LibraryModels.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "ast/Mentions.h"
#include "libraries/Algorithms.h"
#include "libraries/Handles.h"
#include "libraries/KokkosTraits.h"
#include "libraries/Libraries.h"

namespace gpulambda {
namespace {

/// Whether a library can get at the pointers in \p Callable only by the call
/// that its model makes.
bool isOnlyCalled(const CXXRecordDecl &Callable) {
  const auto IsHarmless = [](const CXXMethodDecl *Method) {
    return isa<CXXConstructorDecl>(Method) || Method->isImplicit() ||
           (Method->getOverloadedOperator() == OO_Call &&
            (Method->getReturnType()->isVoidType() ||
             !hasPart(Method->getReturnType(), isAddress)));
  };
  return !callOperatorsOf(Callable).empty() && Callable.bases().empty() &&
         llvm::none_of(Callable.decls(), llvm::IsaPred<FunctionTemplateDecl>) &&
         llvm::all_of(Callable.methods(), IsHarmless);
}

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
  void useRanges(std::optional<Side> On, const Description *Naming = nullptr) {
    const SiteId Whole = In.Unit.fixableSite(*C.Site, displayName(*C.Callee));
    for (auto [Arg, Value, Param] :
         llvm::zip(C.Args, C.Values, C.Callee->parameters())) {
      if (!isRange(*Param, Naming))
        continue;
      const SiteId Where = In.Unit.site(stripCopies(Arg)->getBeginLoc(),
                                        labelOf(Arg), Role::Range, Whole);
      const QualType Type = Param->getType();
      // An iterator that is made of others may use only some of them.
      const bool IsPlain =
          Type->isPointerType() || handleOf(classOf(Type)) == Handle::Pointer;
      const bool IsEnd = nameOf(Param).contains("last");
      const RangeAccess Does =
          IsPlain ? accessTo(C, *Param,
                             Ranges.empty() || (Ranges.size() == 1 && IsEnd))
                  : RangeAccess();
      const auto Use = [&](Register Pointer, QualType Element, bool OnDevice) {
        const flow::FactFlags Flags = OnDevice ? flow::OnDevice : 0;
        if (TakesAnyPointer && Type->isPointerType()) {
          In.use(Pointer, Where, flow::OnEitherSide | flow::Writes);
          return (void)Ranges.emplace_back(Pointer, Element);
        }
        // The writes come last, so that the reads are of the earlier data.
        In.use(ifItRuns(Pointer), Where,
               Flags | (Does.Reads ? flow::Reads : 0));
        if (Does.Writes && !IsEnd && OnDevice)
          Written.emplace_back(ifItRuns(Pointer), Where);
        else if (Does.Writes && Pointer != None)
          In.access(Pointer);
        Ranges.emplace_back(Pointer, Element);
      };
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
  void runCallables(Side On, flow::FactFlags Flags = 0) {
    for (auto [Arg, Value] : llvm::zip(C.Args, C.Values)) {
      const Expr *Given = Arg;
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
          if (!(Flags & flow::UncertainOnHost) && Part == Given->getType())
            Run.push_back(Given);
          if (Part == Given->getType() && isOnlyCalled(*Class))
            Lent.push_back(Given);
        }
        return false;
      });
    }
  }

  /// For all but the callables that were run, and policies.
  void runUnseen() {
    SmallVector<const Expr *, 4> Known(Run.begin(), Run.end());
    llvm::copy_if(C.Args, std::back_inserter(Known), [](const Expr *Arg) {
      return nameOf(classOf(Arg->getType())).ends_with("Policy");
    });
    In.runUnseen(C, Known);
  }

  /// Its raw pointers may lead to either side.
  void takeAnyPointer() { TakesAnyPointer = true; }

  /// The host goes on while its callables run.
  void setAsynchronous() { IsAsynchronous = true; }
  bool isAsynchronous() const { return IsAsynchronous; }

  /// An iterator in the result is a position in one of the ranges of its type.
  Register finish() {
    const QualType Type = C.Site->getType();
    SmallVector<std::pair<int64_t, Register>, 2> Positions;
    forEachPart(Type, 0, [&](QualType Part, int64_t Offset) {
      if (const Register Position = positionIn(Part); Position != None)
        Positions.emplace_back(Offset, Position);
      return nameOf(classOf(Part)).contains("pair");
    });
    for (const auto &[Pointer, Where] : Written)
      In.use(Pointer, Where,
             flow::OnDevice | flow::Writes |
                 (IsAsynchronous ? flow::Asynchronous : 0));
    for (auto [Index, Arg, Value] : llvm::enumerate(C.Args, C.Values))
      if (!Ranges.empty() && Arg->getType()->isPointerType()) {
        // The start of a range stands for its end.
        if (Index == 1 && C.Args[0]->getType()->isPointerType() &&
            isStandardAlgorithm(*C.Callee))
          In.discard(Value);
        else
          In.escape(In.argument(*Arg, Value, {}));
      }
    LoweredCall Rest = C;
    for (auto [Arg, Value] : llvm::zip(Rest.Args, Rest.Values))
      if (!Ranges.empty() && Arg->getType()->isPointerType())
        Value = None;
      else if (llvm::is_contained(Lent, Arg))
        In.escape(In.argument(*Arg, std::exchange(Value, None), {}),
                  flow::Deferred);
    In.callUnseen(Rest);
    for (const auto &[Offset, Position] : Positions)
      In.storePointer(In.offset(C.Result, Offset), Position);
    if (isRuntimeStatus(Type))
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
                         In.untracked()});
  }

  void run(const CXXRecordDecl &Class, QualType Type, flow::Argument Callable,
           Side On, flow::FactFlags Flags) {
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
      if (IsAsynchronous)
        In.operate(Op::Configure, {{}, {}, {}, {In.constant(0)}}, Site);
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
    if (Param->isIntegerType() && Ranges.empty())
      return In.add(Op::Thread);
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
  SmallVector<std::pair<Register, SiteId>, 1> Written;
  /// The callables that certainly ran, and those of which only a call is made.
  SmallVector<const Expr *, 1> Run, Lent;
  bool IsAsynchronous = false, TakesAnyPointer = false;
};

/// Of the arguments of \p C, the class of the first iterator into device
/// memory.
const CXXRecordDecl *deviceIteratorIn(const Call &C, const Program &P) {
  for (const Expr *Arg : C.Args)
    if (const CXXRecordDecl *Class = classOf(Arg->getType());
        Class && !Arg->getType()->isPointerType() &&
        handleOf(Class) == Handle::Pointer && isDevicePointer(*Class, P))
      return Class;
  return nullptr;
}

/// Without a policy, one device iterator makes an algorithm use all its ranges
/// on the device. Only a copy bridges the sides.
std::optional<Side> sideByIterators(Algorithm &A, const LoweredCall &C,
                                    const Program &P) {
  const CXXRecordDecl *Iterator = deviceIteratorIn(C, P);
  const StringRef Name = nameOf(C.Callee);
  if (!Iterator)
    return std::nullopt;
  if (!Name.contains("copy"))
    return Side::Device;
  // The host converts elements. Others go by cudaMemcpy, which takes any
  // pointer.
  const auto IsConverted = [&](const Expr *Arg) {
    return Arg->getType()->isPointerType() &&
           !haveSameBytes(Arg->getType()->getPointeeType(),
                          elementTypeOf(*Iterator), P.context());
  };
  if ((Name != "copy" && Name != "copy_n") ||
      llvm::none_of(C.Args, IsConverted))
    A.takeAnyPointer();
  return std::nullopt;
}

void lowerThrust(Algorithm &A, FunctionLowering &In, const LoweredCall &C) {
  const bool IsOnDevice = isLibraryLaunch(C, In.P);
  const CXXRecordDecl *Policy =
      thrustPolicyOf(C) ? classOf(C.Args[0]->IgnoreImpCasts()->getType())
                        : nullptr;
  // Another system may be the device, and a policy may copy between two.
  if (!thrustUsesGpu(In.P) ||
      (Policy && ((!IsOnDevice && !isLibraryCode(*Policy)) ||
                  nameOf(Policy).contains("cross_system"))))
    return IsOnDevice && A.launch() ? A.runCallables(Side::Device) : void();
  const Side On = IsOnDevice ? Side::Device : Side::Host;
  A.useRanges(!Policy ? sideByIterators(A, C, In.P)
              : IsOnDevice || unwrapsIterators(*C.Callee) ? std::optional(On)
                                                          : std::nullopt);
  A.runCallables(On);
}

/// Whether \p C is the first to name \p Size, which its function then gives
/// to another, as to allocate so much.
bool onlyAsksFor(const Expr &Size, const Call &C, const Program &P) {
  const DeclaratorDecl *Named = namedObject(&Size);
  const FunctionDecl *Caller = P.callerOf(C);
  const auto All = Named && Caller ? mentionsOf(*Named, *Caller, P)
                                   : ArrayRef<const Expr *>();
  return All.size() > 1 && All[0] == Size.IgnoreParens() &&
         isReadingCast(P.parentOf(*All[1]));
}

bool launchesAsynchronously(FunctionLowering &In, const Call &C,
                            const Description *Known) {
  return Known && (Known->LaunchesAsynchronously ||
                   (findName(*C.Callee, Known->AsynchronousLaunchers, *Known) &&
                    showsAllFences(In)));
}

void lowerLaunch(Algorithm &A, FunctionLowering &In, const LoweredCall &C,
                 const Description *Known) {
  if (Known && !Known->DeviceParameters.empty()) {
    // Asked for the size of its storage, it reads nothing.
    if (const std::optional<size_t> At = storagePositionOf(C, Known))
      A.runsOnlyIf(*At + 1 < C.Args.size() &&
                           onlyAsksFor(*C.Args[*At + 1], C, In.P)
                       ? In.constant(0)
                       : C.Values[*At]);
    A.useRanges(Side::Device, Known);
  }
  if (launchesAsynchronously(In, C, Known))
    A.setAsynchronous();
  A.runCallables(Side::Device);
}

} // namespace

std::optional<Register> lowerAlgorithm(FunctionLowering &In,
                                       const LoweredCall &C) {
  const bool HasCallable = llvm::any_of(C.Args, [](const Expr *Arg) {
    const CXXRecordDecl *Class = classOf(Arg->getType());
    return Class && Class->isLambda();
  });
  const Launch *Launched = In.Unit.launchAt(*C.Site);
  const Description *Known =
      Launched ? Launched->Through : libraryOf(*C.Callee);
  const bool IsThrust = isThrustAlgorithm(*C.Callee);
  const bool IsStandard = isStandardAlgorithm(*C.Callee);
  const bool IsPattern = isParallelPattern(*C.Callee);
  if (!Launched && !HasCallable && !IsThrust && !IsStandard && !IsPattern &&
      !isOwnLauncher(*C.Callee, In.P))
    return std::nullopt;
  Algorithm A(In, C);
  if (IsThrust) {
    lowerThrust(A, In, C);
  } else if (IsStandard) {
    A.useRanges(std::nullopt);
    A.runCallables(Side::Host);
  } else if (IsPattern && !isNestedPattern(C)) {
    const std::optional<Side> On = sideOfPattern(In, C);
    // A reduction or a scan waits for its result.
    if (On == Side::Device && nameOf(C.Callee) == "parallel_for" &&
        showsAllFences(In)) {
      A.setAsynchronous();
      In.Unit.fixableSite(*C.Site, displayName(*C.Callee));
    }
    if (On)
      A.runCallables(*On, doubtsAboutBackEnd(In, *C.Site));
  } else if (A.launch()) {
    lowerLaunch(A, In, C, Known);
  } else if (listing(&Description::ImmediateCallers, C.Callee,
                     In.P.descriptions())) {
    A.runCallables(Side::Host);
  } else if (!isa<CXXConstructorDecl>(C.Callee)) {
    // Device code can only hand a lambda to a library to have it run there.
    A.runCallables(Side::Host, flow::UncertainOnHost);
  }
  if (!IsStandard && !isOfHostLibrary(*C.Callee))
    A.runUnseen();
  const bool HasFunction = llvm::any_of(C.Args, [](const Expr *Arg) {
    return Arg->getType()->isFunctionPointerType();
  });
  if ((!IsStandard || HasFunction) && !A.isAsynchronous() &&
      !launchesAsynchronously(In, C, Known))
    In.act(Op::Wait, None);
  return A.finish();
}

} // namespace gpulambda
