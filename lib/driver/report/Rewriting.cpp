#include "driver/report/Rewriting.h"
#include "driver/run/Subprocess.h"
#include "support/Failure.h"
#include "support/Paths.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <sys/stat.h>

using namespace llvm;

namespace gpulambda {

Error checkUnchangedSince(sys::TimePoint<> Start, const std::string &Path) {
  struct stat Status{};
  if (stat(Path.c_str(), &Status))
    return failure(sys::StrError());
  // A file that is moved into place keeps its time of modification.
  const sys::TimePoint<> Changed =
      sys::toTimePoint(Status.st_ctim.tv_sec, Status.st_ctim.tv_nsec);
  if (Changed > Start && Changed <= std::chrono::system_clock::now())
    return failure("it changed while it was analysed; run again");
  return Error::success();
}

Error replaceFile(const std::string &Path, StringRef Text) {
  sys::fs::file_status Status;
  if (const std::error_code EC = sys::fs::status(Path, Status))
    return errorCodeToError(EC);
  if (!(Status.permissions() & sys::fs::all_write))
    return failure("it is read-only");

  Expected<TemporaryFile> Temporary = TemporaryFile::create(Path + ".fix-");
  if (!Temporary)
    return Temporary.takeError();
  const int Descriptor = Temporary->descriptor();
  if (Error E = writeAll(Descriptor, Text))
    return E;
  // A rename would cut the file off from its other names.
  if (Status.getLinkCount() > 1)
    return errorCodeToError(sys::fs::copy_file(Temporary->path(), Path));
  std::ignore = sys::fs::changeFileOwnership(Descriptor, Status.getUser(),
                                             Status.getGroup());
  std::ignore = sys::fs::setPermissions(Descriptor, Status.permissions());
  return Temporary->keepAs(Path);
}

Error printPatch(const std::string &Path, StringRef Text, StringRef Root) {
  const ErrorOr<std::string> Diff = sys::findProgramByName("diff");
  if (!Diff)
    return failure("--diff needs the program 'diff'");
  Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  const std::string Fixed = Scratch->path() + "/fixed";
  if (Error E = writeText(Fixed, Text))
    return E;
  // The tab ends a name that has blanks in it.
  const std::string Name =
      StringRef(relativePath(Path, Root)).ltrim('/').str() + '\t';
  const int Status = sys::ExecuteAndWait(
      *Diff, {*Diff, "-au", "-L", "a/" + Name, "-L", "b/" + Name, Path, Fixed});
  if (Status != 0 && Status != 1)
    return failure("'diff' failed");
  return Error::success();
}

} // namespace gpulambda
