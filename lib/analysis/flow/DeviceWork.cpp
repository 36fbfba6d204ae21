// The tracker's copies, launches and calls.
#include "analysis/flow/Tracker.h"
#include "support/LaunchLimits.h"

namespace gpulambda::flow {

/// Whatever a caller gives as the other end, it is wrong to upload new device
/// memory, or to download into a kernel's result that nothing has read.
bool Tracker::isSwappedEnd(llvm::ArrayRef<TermId> Operands, bool IsSource) {
  const TermId Own = Operands[IsSource ? transfer::From : transfer::To],
               Other = Operands[IsSource ? transfer::To : transfer::From];
  const Direction Way =
      IsSource ? Direction::HostToDevice : Direction::DeviceToHost;
  return Operands[transfer::Kind] == T.constant(int64_t(Way)) &&
         isOnDevice(Own) &&
         T[T.placeOf(Other).Base].Space == MemorySpace::Unknown &&
         (IsSource ? isMarkOf(get(Own, Aspect::DeviceData),
                              Problem::NeverWritten) == True
                   : Own == T.objectOf(Own) &&
                         Operands[transfer::Bytes] == get(Own, Aspect::Size) &&
                         isMarked(Own, Aspect::Unread) == True);
}

void Tracker::checkEnd(llvm::ArrayRef<TermId> Operands, bool IsSource,
                       const Fact &F, Location At) {
  const TermId Pointer = Operands[IsSource ? transfer::From : transfer::To];
  const TermId Other = Operands[IsSource ? transfer::To : transfer::From];
  const TermId Pitch =
      Operands[IsSource ? transfer::FromPitch : transfer::ToPitch];
  const TermId Bytes = Operands[transfer::Bytes];
  const bool IsSymbol = F.Flags & (IsSource ? FromSymbol : ToSymbol);
  const auto Unit = static_cast<uint32_t>(F.N);
  if (T.plain(Bytes) != False)
    meet(HazardKind::Dead, {Pointer, get(Pointer, Aspect::Life)}, At, ByCopy);
  meet(HazardKind::Symbol, {Pointer}, At, IsSymbol);
  if (!IsSymbol && isSwappedEnd(Operands, IsSource))
    meet(HazardKind::Marked,
         {Pointer,
          mark(IsSource ? Problem::SwappedUpload : Problem::SwappedDownload,
               At)},
         At);
  else if (!IsSymbol && !isSwappedEnd(Operands, !IsSource))
    meet(HazardKind::Direction, {Pointer, Other, Operands[transfer::Kind]}, At,
         IsSource);

  const TermId Size = get(Pointer, Aspect::Size);
  if (Pitch == Undefined) {
    meet(HazardKind::Size, {Pointer, Bytes, Size, get(Other, Aspect::Size)}, At,
         Unit);
    Transferred.insert(Bytes);
    if (Unit > 1 && At && !Now.IsUncertain && T[Bytes].Ingredients &&
        T[Bytes].Cases == 1 && T.kindOf(Bytes) != TermKind::Bytes &&
        (Size == Undefined || T.kindOf(Size) == TermKind::State))
      Counts.push_back({HazardKind::Size,
                        Unit,
                        {Pointer, Bytes, T.bytes(Bytes, Unit), Undefined},
                        Now.Reached,
                        True,
                        Whole.paths().only(At),
                        /*IsOnDevice=*/false,
                        /*IsInferred=*/true});
    return;
  }
  meet(HazardKind::Size, {Pointer, Bytes, Pitch, Undefined}, At, Unit);
  if (Size == Undefined)
    meet(HazardKind::Size,
         {Pointer, Bytes, get(Pointer, Aspect::Capacity), Undefined}, At, Unit);
}

/// The DeviceData of a destination, which has only what this copy gives it if
/// it had none.
TermId Tracker::dataAfter(llvm::ArrayRef<TermId> Operands, Location At) {
  const TermId To = Operands[transfer::To], Bytes = Operands[transfer::Bytes];
  return T.kindOf(Bytes) == TermKind::Bytes && Bytes != get(To, Aspect::Size) &&
                 Operands[transfer::ToPitch] == Undefined &&
                 isMarkOf(get(To, Aspect::DeviceData),
                          {Problem::NeverWritten, Problem::HostNeverWritten}) ==
                     True
             ? mark(Problem::PartlyFilled, At, Bytes)
             : Undefined;
}

bool Tracker::isOnDevice(TermId Pointer) {
  return T[T.placeOf(Pointer).Base].Space == MemorySpace::Device;
}

/// With cudaMemcpyDefault, that which the memory shows.
TermId Tracker::directionOf(llvm::ArrayRef<TermId> Operands) {
  const bool ToDevice = isOnDevice(Operands[transfer::To]),
             FromDevice = isOnDevice(Operands[transfer::From]);
  if (Operands[transfer::Kind] != T.constant(int64_t(Direction::Default)) ||
      (!ToDevice && !FromDevice))
    return Operands[transfer::Kind];
  return T.constant(int64_t(!FromDevice ? Direction::HostToDevice
                            : ToDevice  ? Direction::DeviceToDevice
                                        : Direction::DeviceToHost));
}

/// The program may choose which of its results it wants, as every tenth.
void Tracker::noteDownload(TermId From) {
  if (T[Now.Expected].Ingredients & HasUnknown)
    Marks.clear(From, Aspect::Source, T.forSome(Now.Reached, HasUnknown));
}

void Tracker::transfer(llvm::ArrayRef<TermId> Operands,
                       llvm::ArrayRef<Location> Sites, const Fact &F,
                       Location At) {
  const TermId To = Operands[transfer::To], From = Operands[transfer::From];
  const TermId Stream = Operands[transfer::Stream] == Undefined
                            ? False
                            : Operands[transfer::Stream];
  if (On == Side::Device) {
    accessOnDevice(From, 0, {});
    return accessOnDevice(To, 0, {});
  }
  checkEnd(Operands, /*IsSource=*/false, F, Sites[transfer::To]);
  if (From != Undefined || Sites[transfer::From])
    checkEnd(Operands, /*IsSource=*/true, F, Sites[transfer::From]);

  if (F.Flags & GivenCount)
    reportCount(Problem::CountCopied, Operands[transfer::Bytes],
                Sites[transfer::To]);

  // Benchmarks copy what was never written, so only its use is a mistake.
  const TermId Invalid = T.map(get(From, Aspect::DeviceData), [&](TermId Leaf) {
    if (F.Flags & OfView || Now.IsUncertain || !At ||
        isMarkOf(Leaf, Problem::PartlyFilled) == True)
      return Undefined;
    Term Copied = T[Leaf];
    if (Copied.Kind != TermKind::Mark)
      return Leaf;
    Step Copy{At};
    Copy.Next = Copied.Origin;
    Copied.Origin = Whole.paths().add(Copy);
    return T.fresh(Copied);
  });
  const TermId Kind = directionOf(Operands);
  const auto Is = [&](Direction Way) {
    return Kind == T.constant(int64_t(Way));
  };
  const bool IsUpload = Is(Direction::HostToDevice),
             IsDownload = Is(Direction::DeviceToHost);
  const bool MayDownload =
      Kind != Undefined && !IsUpload && !Is(Direction::DeviceToDevice);
  set(From, Aspect::Unread, Undefined);
  set(To, Aspect::DeviceData,
      IsUpload && F.Flags & Unset
          ? mark(Problem::UploadedUnset, Sites[transfer::From])
      : IsUpload || IsDownload ? dataAfter(Operands, Sites[transfer::To])
                               : Invalid);
  set(To, Aspect::HostData, IsUpload ? Undefined : Invalid);
  set(To, Aspect::HostRead,
      MayDownload && !(F.Flags & OfView) ? HoldsResult : Undefined);
  if (F.Flags & OfView) {
    const TermId Twin = get(To, Aspect::Mirror);
    // Nobody fills a mirror in order to overwrite it with a new view's zeros.
    const TermId IsReversed = Twin == From ? isBlank(Twin) : False;
    Marks.clear(Twin, Aspect::DeviceData,
                T.both(Now.Likely, T.negate(IsReversed)));
    set(Twin, Aspect::HostData, Undefined);
  } else if (!IsDownload) {
    set(To, Aspect::Source, T.map(From, [&](TermId Leaf) {
      return T.placeOf(Leaf).Stride ? Undefined : Leaf;
    }));
    set(From, Aspect::HostRead, Undefined);
  }
  if (MayDownload)
    noteDownload(From);
  if (!(F.Flags & OfView))
    set(To, Aspect::Upload, mark(Problem::NotCopiedBack, At));
  const bool IsCuda = Kind != Undefined;
  if (!(F.Flags & Asynchronous)) {
    if (IsCuda && isOnDevice(To) && (From == Undefined || isOnDevice(From)))
      return enqueue(False);
    const TermId Default = IsCuda ? streamFor(False) : False;
    if (Default != False)
      enqueueCopy(Operands, Default, Sites[transfer::From], At);
    return wait(Default);
  }
  enqueueCopy(Operands, IsCuda ? Stream : False, Sites[transfer::From], At);
  if (From == Undefined)
    return;
  if (IsUpload)
    return useStart(From,
                    T.choose(isWhole(From, Operands),
                             mark(Problem::SourceInUse, At, Stream),
                             mark(Problem::InputInUse, At, Stream)),
                    Now.Likely);
  // CUDA's copy to pageable memory returns only when its stream is done.
  if (IsCuda && !Is(Direction::DeviceToDevice))
    wait(Stream, T.binary(Operator::IsUnshared, To, Undefined));
  if (IsDownload)
    useStart(To, mark(Problem::InputInUse, At, Stream), Now.Likely);
  const TermId Work =
      mark(IsCuda ? Problem::NotAwaited : Problem::CopyNotAwaited, At, Stream);
  if (!T.placeOf(To).Stride && !isPart(To, Operands[transfer::Bytes]))
    set(To, Aspect::Pending, Work);
  else if (IsDownload)
    startOnPart(To, Work, Now.Likely);
}

void Tracker::compareCounts() {
  for (const Hazard &H : Counts)
    if (Transferred.contains(H.Operands[2]))
      Met.add(H, [&] { return H.Path; });
}

void Tracker::configure(const LaunchConfiguration &Config,
                        uint32_t MaxThreads) {
  const TermId Threads = Config.Operands[launch::Threads];
  const TermId Bytes = Config.Operands[launch::SharedBytes];
  if (Threads == Undefined)
    return;
  meet(HazardKind::Launch,
       {Undefined, Threads, Config.Operands[launch::Blocks]}, Config.At,
       MaxThreads ? std::min(MaxThreads, MostThreadsInBlock)
                  : MostThreadsInBlock);
  const TermId Missing = T.choose(T.truth(Bytes), Undefined,
                                  mark(Problem::NoSharedSize, Config.At));
  const bool IsCount = Bytes == Threads && !(Config.Flags & LiteralSize);
  Marks.set({sharedMemory(SharedKind::DynamicBytes), Aspect::Life, Missing});
  Marks.set({sharedMemory(SharedKind::DynamicElements), Aspect::Life,
             IsCount ? mark(Problem::CountAsSharedSize, Config.At)
             : Config.Flags & GivenCount
                 ? mark(Problem::ElementsAsSharedSize, Config.At)
                 : Missing});
}

void Tracker::noteDeviceWrite(const StateChange &Write, bool IsResult,
                              Location At) {
  const TermId Pointer = Write.Pointer;
  if (Write.Value == T.constant(int64_t(WriteKind::View)))
    return Marks.set({get(Pointer, Aspect::Mirror), Aspect::HostData,
                      mark(Problem::MirrorBehind, At), Write.Guard});
  Marks.set({Marks.program(), Aspect::HasResults,
             mark(Problem::NotCopiedBack, At), True});
  Marks.set({Pointer, Aspect::Unread,
             IsResult ? mark(Problem::NotCopiedBack, At) : Undefined,
             Write.Guard});
  Marks.clear(get(Pointer, Aspect::Source), Aspect::HostRead, Write.Guard);
}

/// A callee may free one object under two names.
void Tracker::checkAliasedFree(const StateChange &Free,
                               llvm::ArrayRef<StateChange> Before) {
  for (const StateChange &Earlier : Before)
    if (Earlier.Pointer == Free.Pointer &&
        T[Earlier.Value].Origin != T[Free.Value].Origin &&
        Marks.get(Free.Pointer, Aspect::Life, Earlier.Guard) != Undefined) {
      const TermId Twice = T.both(Earlier.Guard, Free.Guard);
      Met.add({HazardKind::Dead,
               ByFree,
               {Free.Pointer, Marks.get(Free.Pointer, Aspect::Life, Twice)},
               Twice,
               Twice},
              [&] { return T[Free.Value].Origin; });
    }
}

void Tracker::applyCall(llvm::ArrayRef<Sweep> Sweeps,
                        llvm::ArrayRef<StateChange> Changes, Side There,
                        const LaunchConfiguration *Config, Location At) {
  const auto GuardOf = [&](TermId Theirs, Aspect Of) {
    if (Of == Aspect::Life || Of == Aspect::Size || Of == Aspect::Capacity)
      return Theirs;
    const TermId Within = T.given(Theirs, Now.Reached);
    if (On == Side::Device)
      return T.forSome(Theirs, HasUnknown | HasMeasure);
    return T.both(Now.Likely, There == Side::Device
                                  ? T.forSome(Within, HasUnknown | HasMeasure)
                                  : Within);
  };
  for (const Sweep &S : Sweeps)
    if (S.Of == Aspect::InUse && On == Side::Device)
      poll();
    else
      Marks.sweep({S.Of, GuardOf(S.Guard, S.Of), S.Stream});
  const TermId Stream =
      Config ? streamFor(Config->Operands[launch::Stream]) : False;
  if (There != On)
    enqueue(Stream);

  const auto MarkLaunch = [&](Problem Is) {
    return mark(Is, At, Stream, /*IsLaunch=*/true);
  };
  llvm::SmallVector<StateChange> Written, Freed;
  llvm::SmallDenseSet<TermId> Buffers, Read, Overwritten;
  const auto BufferOf = [&](TermId Pointer) {
    return T.map(Pointer, [&](TermId Leaf) { return T.objectOf(Leaf); });
  };
  for (StateChange C : Changes) {
    const TermId Theirs = C.Guard;
    C.Guard = GuardOf(C.Guard, C.Of);
    C.Value = Now.IsUncertain ? Undefined : C.Value;
    if (C.Of == Aspect::Written && There != On) {
      Written.push_back(C);
      Buffers.insert(BufferOf(C.Pointer));
      continue;
    }
    if (C.Of == Aspect::InUse && There != On) {
      if (Config && T.kindOf(C.Value) == TermKind::Constant)
        useStart(C.Pointer, MarkLaunch(Problem::InputInUse), C.Guard);
      if (C.Value == T.constant(int64_t(StartUse::Overwrites)) &&
          Theirs == True)
        Overwritten.insert(C.Pointer);
      continue;
    }
    // The callee that drops a result does not know that the host has its own.
    if (C.Of == Aspect::HostData &&
        isMarkOf(C.Value, Problem::NotCopiedBack) == True &&
        get(C.Pointer, Aspect::HostRead) == HoldsResult)
      continue;
    if (C.Of == Aspect::Pending)
      inheritWork(C, Theirs);
    if (C.Of == Aspect::Unread && There != On)
      Read.insert(BufferOf(C.Pointer));
    else if (C.Of == Aspect::Unread && C.Value == Undefined && On == Side::Host)
      noteDownload(C.Pointer);
    if (C.Of == Aspect::Life && T.kindOf(C.Value) == TermKind::Mark) {
      if (Now.Reached != True && T.implies(Now.Reached, Theirs) &&
          At.role() == Role::Plain &&
          Whole.paths()[T[C.Value].Origin].back().At.role() == Role::Plain)
        Met.noteCause(C.Value, Now.Reached);
      checkAliasedFree(C, Freed);
      Freed.push_back(C);
    }
    Marks.set(C);
  }
  const bool IsAllSeen = llvm::none_of(Sweeps, [](const Sweep &S) {
    return S.Of == Aspect::DeviceData || S.Of == Aspect::Unread;
  });
  for (const StateChange &Write : Written) {
    if (Write.Value == Undefined)
      continue;
    // Of several buffers, one that is also read may be scratch.
    noteDeviceWrite(Write,
                    IsAllSeen && (Buffers.size() == 1 ||
                                  !Read.contains(BufferOf(Write.Pointer))),
                    At);
    if (Config && T.placeOf(Write.Pointer).Stride)
      startOnPart(Write.Pointer, MarkLaunch(Problem::NotAwaited), Write.Guard);
    else if (Config)
      Marks.set({Write.Pointer, Aspect::Pending,
                 MarkLaunch(Problem::NotAwaited), Write.Guard});
    const Problem Race = Overwritten.contains(Write.Pointer)
                             ? Problem::RaceAtStart
                             : Problem::RaceWithKernel;
    if (T.isOwnStream(Stream) != False)
      Marks.set({Write.Pointer, Aspect::Running, mark(Race, At, Stream),
                 Write.Guard});
  }
  if (Config)
    for (const SharedKind Kind :
         {SharedKind::DynamicBytes, SharedKind::DynamicElements})
      Marks.clear(sharedMemory(Kind), Aspect::Life, True);
}

} // namespace gpulambda::flow
