#include "driver/Fixer.h"
#include "driver/Paths.h"
#include "support/Failure.h"
#include "clang/Format/Format.h"
#include "llvm/Support/FileSystem.h"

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

bool Fixer::add(const StringMap<Replacements> &Fix) {
  std::vector<std::pair<Edits *, Replacement>> New;
  for (const auto &File : Fix) {
    Edits &Taken = EditsByFile[realPath(File.getKey())];
    for (const Replacement &R : File.getValue()) {
      if (any_of(Taken, [&](const Replacement &T) { return isSameEdit(R, T); }))
        continue;
      if (any_of(Taken, [&](const Replacement &T) {
            return R.getOffset() < endOf(T) && T.getOffset() < endOf(R);
          }))
        return false;
      New.emplace_back(&Taken, R);
    }
  }
  for (auto &[Taken, R] : New)
    Taken->push_back(R);
  return true;
}

Expected<std::string> Fixer::fixedText(const std::string &Path,
                                       StringRef Style) {
  Edits Sorted = EditsByFile[Path];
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
  if (Error E = clang::format::cleanupAroundReplacements(Code, All, *Format)
                    .moveInto(All))
    return E;
  if (Error E =
          clang::format::formatReplacements(Code, All, *Format).moveInto(All))
    return E;
  return applyAllReplacements(Code, All);
}

static Error replaceFile(const std::string &Path, StringRef Text,
                         sys::TimePoint<> AnalysisStart) {
  sys::fs::file_status Status;
  if (const std::error_code EC = sys::fs::status(Path, Status))
    return errorCodeToError(EC);
  const sys::TimePoint<> Modified = Status.getLastModificationTime();
  if (Modified > AnalysisStart && Modified <= std::chrono::system_clock::now())
    return failure("it changed while it was analysed; run again");
  if (!(Status.permissions() & sys::fs::all_write))
    return failure("it is read-only");

  Expected<sys::fs::TempFile> Temporary =
      sys::fs::TempFile::create(Path + ".fix-%%%%%%");
  if (!Temporary)
    return Temporary.takeError();
  if (Error E = writeAll(Temporary->FD, Text))
    return joinErrors(std::move(E), Temporary->discard());
  // A rename would cut the file off from its other names.
  if (Status.getLinkCount() > 1)
    return joinErrors(
        errorCodeToError(sys::fs::copy_file(Temporary->TmpName, Path)),
        Temporary->discard());
  std::ignore = sys::fs::changeFileOwnership(Temporary->FD, Status.getUser(),
                                             Status.getGroup());
  std::ignore = sys::fs::setPermissions(Temporary->FD, Status.permissions());
  return Temporary->keep(Path);
}

std::vector<Gap> Fixer::write(StringRef Style, sys::TimePoint<> AnalysisStart) {
  std::vector<Gap> Left;
  for (const auto &[Path, Taken] : EditsByFile) {
    if (Taken.empty())
      continue;
    Expected<std::string> Text = fixedText(Path, Style);
    if (Error E =
            Text ? replaceFile(Path, *Text, AnalysisStart) : Text.takeError())
      Left.push_back({Path, toString(std::move(E))});
  }
  return Left;
}

} // namespace gpulambda
