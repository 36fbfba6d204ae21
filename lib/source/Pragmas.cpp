#include "source/Pragmas.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpulambda {

PragmaReach reachOfPragma(StringRef Text) {
  SmallVector<StringRef> Words;
  SplitString(Text.split('\n').first, Words, " \t\r#(\"/");
  Words.append(3, "");
  const StringRef Name =
      Words[is_contained({"GCC", "clang"}, Words[1]) ? 2 : 1];
  if (is_contained({"once", "message", "warning", "region", "endregion", "mark",
                    "system_header"},
                   Name) ||
      Name.starts_with("diag") || Name.starts_with("nv_diag"))
    return PragmaReach::Nothing;
  return is_contained({"unroll", "nounroll", "loop", "ivdep", "omp", "acc",
                       "nv_exec_check_disable", "hd_warning_disable"},
                      Name)
             ? PragmaReach::Next
             : PragmaReach::Onwards;
}

bool hasPragma(StringRef Text, PragmaReach Reach) {
  return any_of(split(Text, '\n'), [&](StringRef Line) {
    Line = Line.ltrim();
    if (!Line.consume_front("#") || !Line.ltrim().starts_with("pragma"))
      Line = Line.substr(Line.find("_Pragma"));
    return !Line.empty() && reachOfPragma(Line) == Reach;
  });
}

} // namespace gpulambda
