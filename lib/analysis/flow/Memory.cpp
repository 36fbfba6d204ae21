#include "analysis/flow/Memory.h"

namespace gpulambda::flow {

/// No byte of an object lies here, so its registration can.
static constexpr int64_t RegistrationOffset = INT32_MIN;

static bool isSameShape(const Write &A, const Write &B) {
  return std::tie(A.Where.Offset, A.Where.Stride, A.Where.Reach, A.Size) ==
         std::tie(B.Where.Offset, B.Where.Stride, B.Where.Reach, B.Size);
}

static std::optional<Overlap> overlap(const Write &W, const Place &Read,
                                      uint32_t Size) {
  return overlap(W.Where, W.Size, W.IsRange, Read, Size);
}

Place Memory::resolve(TermId Leaf) const {
  Place Where = T.placeOf(Leaf);
  Where.Base = T.objectOf(Leaf);
  return Where;
}

static bool hasContents(TermKind Kind) {
  return Kind != TermKind::Undefined && Kind != TermKind::Constant &&
         Kind != TermKind::Code && Kind != TermKind::Shared;
}

Memory::Log &Memory::logOf(TermId Object) {
  const Term Base = T[Object];
  const bool IsNew = Logs.insert({Object, {}}).second;
  if (IsNew && Base.Kind == TermKind::Cell) {
    logOf(T.objectOf(Base.A));
    Pointees[T.objectOf(Base.A)].push_back(Object);
  }
  if (Base.Kind == TermKind::Global && Base.B &&
      !std::exchange(IsKnownGlobal[Object], true)) {
    KnownGlobals.push_back(Object);
    if (IsNew && ForgotGlobals != False)
      forget({Object}, 0, ForgotGlobals);
  }
  return Logs[Object];
}

llvm::ArrayRef<Write> Memory::writesTo(TermId Object) const {
  const auto *Found = Logs.find(Object);
  return Found == Logs.end() ? llvm::ArrayRef<Write>()
                             : llvm::ArrayRef<Write>(Found->second);
}

uint32_t Memory::versionOf(TermId Pointer) const {
  uint32_t Sum = 0;
  for (const TermId Leaf : T.leavesOf(Pointer))
    if (const auto *Found = Logs.find(T.objectOf(Leaf)); Found != Logs.end())
      Sum += Found->second.Version;
  return Sum;
}

TermId Memory::initially(TermId Address, uint32_t Size, Label As) {
  return T.map(Address, [&](TermId Leaf) {
    const Place Where = resolve(Leaf);
    const TermKind Kind = T.kindOf(Where.Base);
    if (Kind == TermKind::Constant)
      return Leaf;
    if (Kind == TermKind::Shared)
      return T.fresh();
    if (!hasContents(Kind) || Kind == TermKind::Object)
      return Undefined;
    return T.cell(T.address(Where), Size, As.Member, As.Origin);
  });
}

/// As the elements of a container have, which no fact writes.
bool Memory::mayHaveFirstValues(TermId Object) const {
  return T.kindOf(Object) == TermKind::Object && !T[Object].B &&
         !RawObjects.contains(Object);
}

TermId Memory::load(TermId Address, uint32_t Size, TermId Path, Label As) {
  const TermId Pointer = T.given(Address, Path);
  // What lies behind a null pointer is not merely uninitialised.
  if (!hasContents(T.kindOf(Pointer)))
    return T.fresh();
  const TermId Value = T.map(Pointer, [&](TermId Leaf) {
    const Place From = resolve(Leaf);
    if (!hasContents(T.kindOf(From.Base)))
      return T.kindOf(From.Base) == TermKind::Shared ? T.fresh() : Undefined;
    const TermId Held = loadAt(From, Size, Path, As);
    return Held == Undefined && mayHaveFirstValues(From.Base) ? T.fresh()
                                                              : Held;
  });
  return T.bounded(T.given(Value, Path));
}

TermId Memory::reload(TermId Address, TermId Path, Label As) {
  return T.map(T.given(Address, Path), [&](TermId Leaf) {
    const Write Wanted{resolve(Leaf), sizeof(void *)};
    const llvm::ArrayRef<Write> Writes = writesTo(Wanted.Where.Base);
    return Wanted.Where.Stride && !Writes.empty() && !Writes.back().IsRange &&
                   isSameShape(Writes.back(), Wanted) &&
                   T.implies(Path, Writes.back().Guard)
               ? T.given(Writes.back().Value, Path)
               : load(Leaf, sizeof(void *), Path, As);
  });
}

TermId Memory::loadAt(const Place &From, uint32_t Size, TermId Path, Label As) {
  struct Met {
    TermId Guard, Value, Hits;
  };
  llvm::SmallVector<Met, 4> Newer;
  std::optional<TermId> Oldest;
  Log &Writes = logOf(From.Base);
  T.spend(Writes.size() / 4);
  for (Write &W : llvm::reverse(Writes)) {
    const std::optional<Overlap> Lies = overlap(W, From, Size);
    const TermId Guard = Lies ? T.given(W.Guard, Path) : False;
    if (Guard == False)
      continue;
    TermId Value = W.Value;
    if (W.IsRange) {
      Place Into = W.Where.Stride ? Place() : From;
      Into.Offset = Lies->Distance;
      Value = initially(T.moved(W.Value, Into), Size, As);
    } else if (Lies->Distance || W.Size != Size) {
      Value = T.fresh();
    }
    const bool IsSameElement = As.Index != Undefined && W.Index == As.Index &&
                               isSameShape(W, {From, Size});
    const bool IsWeak = W.IsWeak || !(Lies->Covers || IsSameElement);
    // What one of many objects points to is one of many too.
    if ((IsWeak || Many.contains(From.Base)) && Size == sizeof(void *))
      for (const TermId Leaf : T.leavesOf(Value))
        Many.insert(T.objectOf(Leaf));
    if (Guard == True && !IsWeak) {
      Oldest = Value;
      break;
    }
    if (IsWeak && W.Hits == Undefined)
      W.Hits = T.truth(T.fresh());
    Newer.push_back({Guard, Value, IsWeak ? W.Hits : True});
  }
  TermId Result = Oldest ? *Oldest
                  : From.Offset == RegistrationOffset
                      ? False
                      : initially(T.address(From), Size, As);
  for (auto [Guard, Value, Hits] : llvm::reverse(Newer)) {
    // A correct program reads only the elements that it has written.
    if (Hits != True && Value == Undefined)
      continue;
    if (Hits != True && Result != Undefined)
      Value = T.choose(Hits, Value, Result);
    Result = T.bounded(T.choose(Guard, Value, Result));
  }
  // So the loop that fills an array has had the round for this element.
  if (!Newer.empty() && Newer.front().Hits != True)
    if (const TermId IsWritten =
            T.where(Result, [](TermId Leaf) { return Leaf != Undefined; });
        IsWritten != False)
      return T.given(Result, IsWritten);
  return Result;
}

void Memory::store(TermId Address, uint32_t Size, TermId Value, TermId Path,
                   bool IsNumbers, TermId Index) {
  write(Address, {{},
                  Size,
                  Path,
                  T.given(Value, Path),
                  false,
                  false,
                  IsNumbers,
                  Undefined,
                  Index});
}

void Memory::write(TermId Address, Write W) {
  const TermId Target = T.given(T.moved(Address, W.Where), W.Guard);
  const TermId Guard = W.Guard;
  for (const TermId Leaf : T.leavesOf(Target)) {
    W.Where = resolve(Leaf);
    W.Guard =
        T.both(Guard, T.where(Target, [&](TermId L) { return L == Leaf; }));
    W.Hits = Undefined;
    if (W.Guard == False || !hasContents(T.kindOf(W.Where.Base)))
      continue;
    append(W);
    // A table of settings is there to set them, and its entries are too many to
    // follow.
    if (W.Where.Stride && !W.IsRange && On == Side::Host &&
        T.kindOf(T.objectOf(W.Value)) == TermKind::Global)
      escape({W.Value, 0, W.Guard}, /*IsReadOnly=*/false);
  }
}

bool Memory::isPrivate(TermId Object) const {
  const auto Holder = Holders.find(Object);
  return Holder != Holders.end() && !Lent.contains(Holder->second) &&
         !Aliased.contains(Holder->second);
}

void Memory::share(TermId Pointer) {
  if (Holders.empty())
    return;
  for (const TermId Leaf : T.leavesOf(Pointer))
    if (const TermId Object = T.objectOf(Leaf);
        !Holders.erase(Object) && T.kindOf(Object) == TermKind::Object)
      Lent.insert(Object);
}

void Memory::noteHolder(const Write &W) {
  const Term Into = T[W.Where.Base];
  for (const TermId Leaf : T.leavesOf(W.Value)) {
    const TermId Object = T.objectOf(Leaf);
    const auto Holder = Holders.find(Object);
    if (Holder == Holders.end()) {
      if (T.kindOf(Object) == TermKind::Object)
        Aliased.insert(Object);
    } else if (Holder->second == Undefined && Into.Kind == TermKind::Object &&
               Into.B && Into.A == W.Size) {
      Holder->second = W.Where.Base;
      Lent.erase(W.Where.Base);
    } else {
      Holders.erase(Holder);
    }
  }
}

void Memory::append(Write W) {
  if (On == Side::Host && !W.IsRange && W.Size == sizeof(void *))
    noteHolder(W);
  // What an array of numbers holds, and on which paths, decides nothing. On the
  // host it may be one flag, written as flag[0], whose old value must go.
  if (W.Where.Stride && W.IsNumbers && On == Side::Device)
    return;
  Log &Writes = logOf(W.Where.Base);
  ++Writes.Version;
  T.spend(Writes.size() / 4);
  const bool IsStrong = !W.IsWeak && !W.Where.Stride;
  if (W.Where.Stride && W.IsNumbers) {
    W.Value = T.kindOf(W.Value) == TermKind::Unknown ? W.Value : T.fresh();
    W.Guard = True;
    W.IsWeak = W.IsRange = false;
  }
  // One unknown element says all that earlier writes of the same shape did.
  const bool IsBlot = !IsStrong && T.kindOf(W.Value) == TermKind::Unknown;
  bool IsLatest = true;
  for (size_t I = Writes.size(); I--;) {
    const Write Old = Writes[I];
    if (!overlap(Old, W.Where, W.Size))
      continue;
    const bool IsAlike = IsLatest && isSameShape(Old, W) &&
                         Old.IsRange == W.IsRange && Old.IsWeak == W.IsWeak;
    const bool IsTangled = T.isTangled(Old.Guard, W.Guard);
    if (IsTangled && IsAlike) {
      W.Guard = True;
      W.Value = T.fresh();
      Writes.erase(Writes.begin() + I);
      continue;
    }
    const bool IsCovered = !IsTangled && IsStrong &&
                           Old.Where.Offset >= W.Where.Offset &&
                           Old.Where.end(Old.Size) <= W.Where.end(W.Size) &&
                           T.implies(Old.Guard, W.Guard);
    if (!IsCovered &&
        !(IsAlike && (IsStrong || Old.Value == W.Value ||
                      (IsBlot && T.kindOf(Old.Value) == TermKind::Unknown)))) {
      IsLatest = false;
      continue;
    }
    if (!IsCovered) {
      const TermId Guard = T.either(Old.Guard, W.Guard);
      if (IsStrong)
        W.Value =
            T.bounded(T.choose(T.given(W.Guard, Guard), W.Value, Old.Value));
      W.Guard = Guard;
    }
    Writes.erase(Writes.begin() + I);
  }
  if (T.reached().exceeds(Bound::ObjectWrites, Writes.size())) {
    llvm::erase_if(Writes, [](const Write &Old) {
      return Old.Where.Offset != RegistrationOffset;
    });
    Writes.push_back({{W.Where.Base}, 0, True, T.fresh(), /*IsRange=*/true});
  }
  Writes.push_back(W);
}

/// The part of \p W that a copy of \p Size bytes from \p From takes, placed as
/// in the copy.
static std::optional<Write> partOf(Write W, const Place &From, uint32_t Size,
                                   Terms &T) {
  const std::optional<Overlap> Lies = overlap(W, From, Size);
  if (!Lies)
    return std::nullopt;
  const bool IsWholeArray = W.Where.Stride && !From.Stride &&
                            (!Size || Size > W.Where.Stride) &&
                            W.Where.Offset >= From.Offset;
  if (IsWholeArray) {
    W.Where = {Undefined, W.Where.Offset - From.Offset, W.Where.Stride,
               W.Where.Reach ? W.Where.Reach : Size};
    return W;
  }
  const bool IsElement = W.Where.Stride || From.Stride;
  W.IsWeak |= IsElement && !Lies->Covers;
  const int64_t Skipped = std::max<int64_t>(Lies->Distance, 0);
  const int64_t Start = Skipped - Lies->Distance;
  if (W.IsRange) {
    Place By = W.Where.Stride ? Place() : From;
    By.Offset = Skipped;
    W.Value = T.moved(W.Value, By);
    W.Size -= W.Size ? Skipped : 0;
    if (Size && (!W.Size || Start + W.Size > Size))
      W.Size = Size - Start;
  } else if (Skipped) {
    return std::nullopt;
  }
  W.Where = {Undefined, Start};
  return W;
}

llvm::SmallVector<Write, 4> Memory::read(TermId Source, uint32_t Size,
                                         TermId Path) {
  llvm::SmallVector<Write, 4> Parts;
  Source = T.given(Source, Path);
  for (const TermId Leaf : T.leavesOf(Source)) {
    const Place From = resolve(Leaf);
    const TermId Guard =
        T.both(Path, T.where(Source, [&](TermId L) { return L == Leaf; }));
    const TermId Unwritten =
        T.kindOf(From.Base) != TermKind::Object ? T.address(From)
        : mayHaveFirstValues(From.Base) && writesTo(From.Base).empty()
            ? T.fresh()
            : Undefined;
    Parts.push_back({{}, Size, Guard, Unwritten, /*IsRange=*/true});
    if (!hasContents(T.kindOf(From.Base)))
      continue;
    for (const Write &W : logOf(From.Base))
      if (std::optional<Write> Part = partOf(W, From, Size, T)) {
        Part->Guard = T.both(Part->Guard, Guard);
        Part->Index = Undefined;
        Parts.push_back(*Part);
      }
  }
  T.spend(Parts.size());
  return Parts;
}

void Memory::forget(const Place &Where, uint32_t Size, TermId Path) {
  append({Where, Size, Path,
          T.fresh({TermKind::Unknown, MemorySpace::Unknown, 0, 1}),
          /*IsRange=*/true});
}

void Memory::escape(const Escape &E, bool IsReadOnly) {
  llvm::SmallVector<std::pair<Place, uint32_t>, 4> Forgotten;
  llvm::SmallDenseSet<TermId, 8> Seen;
  const auto Reach = [&](TermId Value, bool IsWritten, uint32_t Size,
                         const auto &Self) -> void {
    for (const TermId Leaf : T.leavesOf(Value)) {
      Place Where = resolve(Leaf);
      const TermKind Kind = T.kindOf(Where.Base);
      const bool IsShared = T[Where.Base].Ingredients == HasSymbol;
      if ((Kind != TermKind::Object && Kind != TermKind::Global && !IsShared &&
           !Logs.count(Where.Base)) ||
          Kind == TermKind::Binary || !Seen.insert(Leaf).second)
        continue;
      T.spend(1);
      share(Leaf);
      // Of an array any element may be written.
      const uint32_t Extent = Where.Stride && !Size ? 0 : Size;
      if (!Extent)
        Where.Stride = Where.Reach = 0;
      if (IsWritten)
        Forgotten.push_back({Where, Extent});
      if (IsShared || Kind == TermKind::Global)
        Escapes.push_back({T.address(Where), Extent, E.Guard});
      for (const Write &W : llvm::to_vector<1>(writesTo(Where.Base)))
        if (overlap(W, Where, Extent) && W.IsRange)
          Self(W.Value, false, W.Size, Self);
        else if (overlap(W, Where, Extent) && W.Size == sizeof(void *))
          Self(W.Value, true, 0, Self);
      for (const TermId Pointee : Pointees.lookup(Where.Base))
        if (overlap({T.placeOf(T[Pointee].A), T[Pointee].B}, Where, Extent))
          Self(Pointee, true, 0, Self);
    }
  };
  Reach(T.given(E.Address, E.Guard), !IsReadOnly, E.Size, Reach);
  for (const auto &[Where, Size] : Forgotten)
    forget(Where, Size, E.Guard);
}

void Memory::forgetGlobals(TermId Path) {
  for (const TermId Global : std::vector(KnownGlobals))
    escape({Global, 0, Path}, /*IsReadOnly=*/false);
  ForgotGlobals = T.either(ForgotGlobals, Path);
  if (Path != True)
    return;
  for (const TermId Global : std::exchange(KnownGlobals, {}))
    IsKnownGlobal[Global] = false;
}

void Memory::setRegistered(TermId Pointer, bool Is, TermId Path) {
  write(T.map(Pointer, [&](TermId Leaf) { return T.objectOf(Leaf); }),
        {{Undefined, RegistrationOffset}, 1, Path, Is ? True : False});
}

TermId Memory::isRegistered(TermId Leaf, TermId Path) {
  const TermId Object = T.objectOf(Leaf);
  return Logs.count(Object)
             ? T.truth(loadAt({Object, RegistrationOffset}, 1, Path, {}))
             : False;
}

} // namespace gpulambda::flow
