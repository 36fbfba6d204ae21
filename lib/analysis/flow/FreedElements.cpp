#include "analysis/flow/FreedElements.h"

namespace gpulambda::flow {

static constexpr size_t ElementsKept = 16, PartsKept = 64;

/// False if \p Part may give another place while its leaves stay the same.
bool FreedElements::describe(Register Part, Expression &Into) const {
  if (Part == None || Into.Form.size() > PartsKept)
    return false;
  const Fact &F = Facts[Part];
  Into.Form.push_back(int64_t(F.Kind));
  switch (F.Kind) {
  case Op::Index:
  case Op::Binary:
    Into.Form.push_back(F.N);
    return describe(F.A, Into) && describe(F.B, Into);
  case Op::Offset:
  case Op::Typed:
    Into.Form.push_back(F.N);
    return describe(F.A, Into);
  case Op::Load:
    Into.Form.push_back(Registers[Part]);
    if (Facts[F.A].Kind != Op::Local)
      return !T[Registers[Part]].IsAnyElement && describe(F.A, Into);
    Into.Locals.push_back(F.A);
    return describe(F.A, Into);
  case Op::Constant:
  case Op::Parameter:
  case Op::Local:
  case Op::Global:
    Into.Form.push_back(Registers[Part]);
    return true;
  default:
    return false;
  }
}

void FreedElements::add(Register Load, TermId StandIn, TermId Path) {
  Element Freed{{}, Registers[Load], StandIn, Path};
  if (All.size() < ElementsKept && describe(Facts[Load].A, Freed.Address))
    All.push_back(std::move(Freed));
}

TermId FreedElements::lookUp(Register Load, TermId Value) {
  for (const Element &Freed : All)
    if (Expression Address; Freed.Value == Value &&
                            describe(Facts[Load].A, Address) &&
                            Address.Form == Freed.Address.Form)
      return T.choose(Freed.Path, Freed.StandIn, Value);
  return Value;
}

void FreedElements::noteStore(Register Address) {
  llvm::erase_if(All, [&](const Element &Freed) {
    return llvm::is_contained(Freed.Address.Locals, Address);
  });
}

} // namespace gpulambda::flow
