#include "driver/report/Fixer.h"
#include "support/Paths.h"
#include "clang/Format/Format.h"

using namespace llvm;
using namespace clang::tooling;

namespace gpulambda {

static unsigned endOf(const Replacement &R) {
  return R.getOffset() + R.getLength();
}

static bool isSameEdit(const Replacement &A, const Replacement &B) {
  return A.getOffset() == B.getOffset() && A.getLength() == B.getLength() &&
         A.getReplacementText() == B.getReplacementText();
}

/// A removal may leave a stray comma or an empty namespace.
static bool needsCleanup(const Replacement &R) {
  return R.getReplacementText().trim().empty();
}

/// Those that start within \p R or at its end, and the last ones before it. As
/// none overlaps another, no other can reach it.
static auto editsNear(const std::multimap<unsigned, Replacement> &Taken,
                      const Replacement &R) {
  auto First = Taken.lower_bound(R.getOffset());
  if (First != Taken.begin())
    First = Taken.lower_bound(std::prev(First)->first);
  return SmallVector<Replacement, 2>(
      make_second_range(make_range(First, Taken.upper_bound(endOf(R)))));
}

bool Fixer::add(const StringMap<Replacements> &Fix) {
  std::vector<std::pair<Edits *, Replacement>> New;
  for (const auto &File : Fix) {
    Edits &Taken = EditsByFile[realPath(File.getKey())];
    for (const Replacement &R : File.getValue()) {
      const auto Near = editsNear(Taken, R);
      if (any_of(Near, [&](const Replacement &T) { return isSameEdit(R, T); }))
        continue;
      if (any_of(Near, [&](const Replacement &T) {
            return R.getOffset() < endOf(T) && T.getOffset() < endOf(R);
          }))
        return false;
      New.emplace_back(&Taken, R);
    }
  }
  for (auto &[Taken, R] : New)
    Taken->emplace(R.getOffset(), R);
  return true;
}

Expected<std::string> Fixer::fixedText(const std::string &Path,
                                       StringRef Style) {
  SmallVector<Replacement, 0> Sorted(make_second_range(EditsByFile[Path]));
  stable_sort(Sorted, [](const Replacement &A, const Replacement &B) {
    return std::pair(A.getOffset(), A.getLength()) <
           std::pair(B.getOffset(), B.getLength());
  });
  // Replacements refuses two insertions at one place, so join those that touch.
  Replacements All;
  for (size_t I = 0; I < Sorted.size();) {
    const unsigned Begin = Sorted[I].getOffset();
    unsigned End = Begin;
    std::string Text;
    for (; I < Sorted.size() && Sorted[I].getOffset() == End; ++I) {
      Text += Sorted[I].getReplacementText();
      End = endOf(Sorted[I]);
    }
    if (Error E = All.add({Path, Begin, End - Begin, Text}))
      return E;
  }

  const StringRef Code = Files.text(Path);
  Expected<clang::format::FormatStyle> Format =
      clang::format::getStyle(Style, Path, "none");
  if (!Format)
    return Format.takeError();
  // It takes time for each pair of a line and an edit.
  if (any_of(Sorted, needsCleanup))
    if (Error E = clang::format::cleanupAroundReplacements(Code, All, *Format)
                      .moveInto(All))
      return E;
  if (Error E =
          clang::format::formatReplacements(Code, All, *Format).moveInto(All))
    return E;
  return applyAllReplacements(Code, All);
}

std::vector<Gap> Fixer::deliver(StringRef Style, Destination To) {
  std::vector<Gap> Left;
  for (const auto &[Path, Taken] : EditsByFile) {
    if (Taken.empty())
      continue;
    Expected<std::string> Text = fixedText(Path, Style);
    if (Error E = Text ? To(Path, *Text) : Text.takeError())
      Left.push_back({Path, toString(std::move(E))});
  }
  return Left;
}

} // namespace gpulambda
