#include "checks/memory/MemoryFindings.h"
#include "support/Choice.h"
#include <map>
#include <set>

namespace gpulambda {

using flow::Location;
using flow::Violation;

/// Of the enabled checks that match a violation, the first reports it.
static const MemoryRule *const Precedence[] = {
    &ViewSpaceRule,        &DeviceOnHostRule, &ThisCaptureRule, &RefCaptureRule,
    &HostStateCaptureRule, &HostCallRule,     &HostPointerRule};

/// Each has problems of its own.
static const MemoryRule *const StateRules[] = {
    &DanglingMemoryRule, &MemoryCallRule, &StaleDataRule, &LaunchConfigRule};

std::vector<LoweredUnit> lowerWithFixes(const Program &P) {
  return lower(P, [&](const Expr &E) {
    NumberedFixes All;
    for (const MemoryRule *Rule :
         llvm::concat<const MemoryRule *const>(Precedence, StateRules))
      if (Rule->FixesFor)
        llvm::append_range(All, Rule->FixesFor(E, P));
    return All;
  });
}

static const MemoryRule *ruleFor(const Violation &V, const Audience &For) {
  const flow::Unit &In = *anchorsOf(V).front().At.In;
  const bool IsOfSide = V.Is == flow::Problem::WrongSide;
  if (IsOfSide && V.On == Side::Device && !V.IsCode &&
      In.Notes.HasPageableMemory && !ViewSpaceRule.Matches(V) && !symbolOf(V))
    return nullptr;
  for (const MemoryRule *Rule :
       IsOfSide ? ArrayRef(Precedence) : ArrayRef(StateRules))
    if (Rule->Matches(V) && For.Wants(Rule->Check, In))
      return Rule;
  return nullptr;
}

namespace {

class Grouping {
public:
  /// Inferred violations come last.
  void add(const Violation &V, const MemoryRule &Rule) {
    const std::optional<MemoryRule::Key> Own =
        Rule.KeyOf ? Rule.KeyOf(V) : std::nullopt;
    const Anchor Shown = anchorsOf(V).front();
    const auto End = [](const flow::Step &S) { return S.At.position(); };
    const Location::Position Made =
        V.Origin.empty() ? End(V.Use.back()) : End(V.Origin.back());
    SmallVector<Key, 3> Keys;
    if (Own) {
      Keys.push_back({&Rule, Likeness::Own, *Own, ""});
    } else {
      if (!V.Origin.empty())
        Keys.push_back(
            {&Rule, Likeness::Memory, {Made, End(V.Origin.front())}, ""});
      Keys.push_back(
          {&Rule, Likeness::Allocation, {Made, Shown.At.position()}, ""});
      Keys.push_back({&Rule,
                      Likeness::Way,
                      {End(V.Use.front()), Shown.At.position()},
                      Shown.Subject});
    }
    // A caller that makes it certain knows more of the same mistake.
    const Key Crossing{&Rule,
                       Likeness::Crossing,
                       {End(V.Use[crossingOf(V)]), End(V.Use.back())},
                       ""};
    if (V.IsInferred && Groups.count(Crossing))
      return;
    size_t Index = Mistakes.size();
    for (const Key &K : Keys)
      if (const auto Known = Groups.find(K); Known != Groups.end())
        Index = std::min(Index, Known->second);
    if (Index == Mistakes.size())
      Mistakes.push_back({&Rule, {}});
    Mistakes[Index].second.All.push_back(&V);
    if (!V.IsInferred)
      Keys.push_back(Crossing);
    for (const Key &K : Keys)
      Groups.try_emplace(K, Index);
  }

  std::vector<std::pair<const MemoryRule *, Mistake>> Mistakes;

private:
  enum class Likeness : uint8_t { Own, Memory, Allocation, Way, Crossing };
  using Key =
      std::tuple<const MemoryRule *, Likeness, MemoryRule::Key, std::string>;

  std::map<Key, size_t> Groups;
};

} // namespace

static bool isSilenced(const Mistake &M, StringRef Check, const Audience &For) {
  SmallVector<const flow::Path *> Ways = M.uses();
  Ways.push_back(&M.first().Cause);
  for (const flow::Path *Way : Ways)
    for (const flow::Step &S : *Way)
      for (const Location Part : {S.At, S.Argument, S.Via, S.At.owner()})
        for (Location At = Part; At; At = At.spelling())
          if (For.Silences(Check, At))
            return true;
  return false;
}

/// Each call that takes the memory to the device is shown, since the right
/// buffer may be another for each.
static std::vector<Mistake> byLaunch(const Mistake &Whole,
                                     const MemoryRule &Rule) {
  if (Whole.first().On == Side::Host ||
      (Rule.KeyOf && Rule.KeyOf(Whole.first())))
    return {Whole};
  std::map<Location::Position, Mistake> Parts;
  for (const Violation *V : Whole.All) {
    const Location Call = V->Use[anchorsOf(*V).front().Step].At;
    Parts[(Call.owner() ? Call.owner() : Call).position()].All.push_back(V);
  }
  const auto Values = llvm::make_second_range(Parts);
  return {Values.begin(), Values.end()};
}

static SmallVector<const flow::Unit *, 2> unitsOf(const Mistake &M) {
  llvm::SmallSetVector<const flow::Unit *, 2> Units;
  for (const Violation *V : M.All)
    for (const flow::Step &S :
         llvm::concat<const flow::Step>(V->Use, V->Origin, V->Cause))
      Units.insert(S.At.In);
  return Units.takeVector();
}

static void weighFixes(Remarks &Story) {
  const auto DoubtOf = [](const Remark &R) {
    return R.Edits.empty() ? "" : R.Edited->string(R.Edits.front().Doubt);
  };
  for (Remark &Note : llvm::drop_begin(Story))
    Note.Text = wordChoice(Note.Text, DoubtOf(Note));
  if (const StringRef Doubt = DoubtOf(Story.front()); !Doubt.empty())
    demoteFix(Story, Doubt);
}

std::vector<MemoryFinding> describe(ArrayRef<Violation> Violations,
                                    const Audience &For) {
  // Uses on the wrong side in the order of the source, and the others in that
  // in which the program meets them.
  std::vector<std::pair<std::pair<bool, Location::Position>, const Violation *>>
      Order;
  for (const Violation &V : Violations)
    Order.push_back({{V.IsInferred, V.Is == flow::Problem::WrongSide
                                        ? anchorsOf(V).front().At.position()
                                        : Location::Position()},
                     &V});
  llvm::stable_sort(Order, llvm::less_first());
  Grouping Groups;
  for (const Violation *V : llvm::make_second_range(Order))
    if (const MemoryRule *Rule = ruleFor(*V, For))
      Groups.add(*V, *Rule);

  std::vector<MemoryFinding> Found;
  std::set<std::pair<const MemoryRule *, Location::Position>> Taken;
  std::set<std::pair<Location::Position, std::string>> Said;
  for (const auto &[Rule, Whole] : Groups.Mistakes) {
    if (isSilenced(Whole, Rule->Check, For))
      continue;
    for (Mistake &M : byLaunch(Whole, *Rule)) {
      for (const Anchor &Free : anchorsOf(M.first())) {
        M.Shown = Free;
        if (!Taken.count({Rule, Free.At.position()}))
          break;
      }
      Remarks Story = Rule->Describe(M);
      if (Story.empty() || !moveToProject(Story, M.first()) ||
          !Said.insert({Story.front().At.position(), Story.front().Text})
               .second)
        continue;
      Taken.insert({Rule, Story.front().At.position()});
      weighFixes(Story);
      Found.push_back({Rule->Check, std::move(Story), unitsOf(M)});
    }
  }
  return Found;
}

} // namespace gpulambda
