#include "analysis/flow/FreedElements.h"

namespace gpulambda::flow {

static constexpr size_t ElementsKept = 16, PartsKept = 64;

/// False if \p Part may change while what it reads stays the same.
bool FreedElements::describe(Register Part, Form &Into) const {
  if (Part == None || Into.size() > PartsKept)
    return false;
  const Fact &F = Facts[Part];
  Into.append({int64_t(F.Kind), F.N});
  switch (F.Kind) {
  case Op::Index:
  case Op::Binary:
    return describe(F.A, Into) && describe(F.B, Into);
  case Op::Load:
    Into.push_back(Contents.versionOf(Registers[F.A]));
    [[fallthrough]];
  case Op::Offset:
  case Op::Typed:
    return describe(F.A, Into);
  case Op::Constant:
  case Op::Parameter:
  case Op::Local:
  case Op::Global:
    Into.push_back(Registers[Part]);
    return true;
  default:
    return false;
  }
}

void FreedElements::add(Register Load, TermId StandIn, TermId Path) {
  Element Freed{{}, Registers[Load], StandIn, Path};
  if (All.size() < ElementsKept && describe(Load, Freed.Source))
    All.push_back(std::move(Freed));
}

TermId FreedElements::lookUp(Register Load, TermId Value) {
  for (const Element &Freed : All)
    if (Form Source; Freed.Value == Value && describe(Load, Source) &&
                     Source == Freed.Source)
      return T.choose(Freed.Path, Freed.StandIn, Value);
  return Value;
}

} // namespace gpulambda::flow
