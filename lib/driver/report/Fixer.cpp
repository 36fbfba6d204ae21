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

bool Fixer::add(const StringMap<Replacements> &Fix, bool Cleanup) {
  std::vector<std::pair<FileEdits *, Replacement>> New;
  for (const auto &File : Fix) {
    FileEdits &Edits = EditsByFile[realPath(File.getKey())];
    for (const Replacement &R : File.getValue()) {
      const auto Near = editsNear(Edits.Taken, R);
      if (any_of(Near, [&](const Replacement &T) { return isSameEdit(R, T); }))
        continue;
      if (any_of(Near, [&](const Replacement &T) {
            return R.getOffset() < endOf(T) && T.getOffset() < endOf(R);
          }))
        return false;
      New.emplace_back(&Edits, R);
    }
  }
  for (auto &[Edits, R] : New) {
    Edits->Taken.emplace(R.getOffset(), R);
    Edits->NeedsCleanup |= Cleanup && R.getReplacementText().trim().empty();
  }
  return true;
}

Expected<FixedFile> Fixer::apply(const std::string &Path,
                                 const FileEdits &Edits, StringRef Style) {
  SmallVector<Replacement, 0> Sorted(make_second_range(Edits.Taken));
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
  if (Edits.NeedsCleanup)
    if (Error E = clang::format::cleanupAroundReplacements(Code, All, *Format)
                      .moveInto(All))
      return E;
  if (Error E =
          clang::format::formatReplacements(Code, All, *Format).moveInto(All))
    return E;
  Expected<std::string> Text = applyAllReplacements(Code, All);
  if (!Text)
    return Text.takeError();
  return FixedFile{std::move(*Text), std::move(All)};
}

Expected<FixedFiles> Fixer::apply(StringRef Style) {
  FixedFiles All;
  for (const auto &[Path, Edits] : EditsByFile)
    if (!Edits.Taken.empty())
      if (Error E = apply(Path, Edits, Style).moveInto(All[Path]))
        return createFileError(Path, std::move(E));
  return All;
}

} // namespace gpulambda
