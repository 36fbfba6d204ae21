#include "support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>

using namespace llvm;

namespace gpulambda {

std::string absolutePath(const Twine &Path, StringRef Base) {
  SmallString<256> Result;
  if (!sys::path::is_absolute(Path))
    Result = Base;
  sys::path::append(Result, Path);
  std::ignore = sys::fs::make_absolute(Result);
  // After a link, ".." does not undo the component before it.
  SmallString<256> Short = Result;
  sys::path::remove_dots(Short, /*remove_dot_dot=*/true);
  if (Short == Result || !sys::fs::exists(Result) ||
      sys::fs::equivalent(Short, Result))
    return Short.str().str();
  return realPath(Result);
}

std::string realPath(const Twine &Path) {
  SmallString<256> Real;
  return sys::fs::real_path(Path, Real) ? Path.str() : Real.str().str();
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string relativePath(StringRef Path, StringRef Root) {
  const std::string Real = realPath(Path);
  if (!isWithin(Real, Root))
    return Path.str();
  return StringRef(Real).drop_front(Root.size()).ltrim('/').str();
}

std::string repositoryRoot() {
  std::string Start = realPath(".");
  for (StringRef Folder = Start; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(Folder + "/.git"))
      return Folder.str();
  return Start;
}

bool isHeader(StringRef Path) {
  return is_contained({".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh", ".inl",
                       ".inc", ".ipp", ".tpp", ".tcc"},
                      sys::path::extension(Path));
}

bool isSource(StringRef Path) {
  return is_contained(
      {".cu", ".hip", ".c", ".cc", ".cpp", ".cxx", ".c++", ".C"},
      sys::path::extension(Path));
}

bool hasCudaExtension(StringRef Path) {
  return is_contained({".cu", ".cuh"}, sys::path::extension(Path));
}

bool hasHipExtension(StringRef Path) { return Path.ends_with(".hip"); }

Expected<TemporaryFile> TemporaryFile::create(const Twine &Stem) {
  std::string Path = (Stem + "XXXXXX").str();
  const int Descriptor = mkostemp(Path.data(), O_CLOEXEC);
  if (Descriptor < 0)
    return errorCodeToError(errnoAsErrorCode());
  return TemporaryFile(std::move(Path), Descriptor);
}

TemporaryFile::~TemporaryFile() {
  if (Descriptor >= 0)
    std::ignore = sys::fs::closeFile(Descriptor);
  if (!Path.empty())
    std::ignore = sys::fs::remove(Path);
}

Error TemporaryFile::keepAs(const Twine &Name) {
  std::error_code EC = sys::fs::closeFile(Descriptor);
  if (!EC)
    EC = sys::fs::rename(Path, Name);
  if (!EC)
    Path.clear();
  return errorCodeToError(EC);
}

Error writeAll(int Descriptor, StringRef Text) {
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << Text;
  const std::error_code EC = OS.error();
  OS.clear_error();
  return errorCodeToError(EC);
}

Error writeText(const Twine &Path, StringRef Text) {
  int Descriptor = 0;
  if (const std::error_code EC = sys::fs::openFileForWrite(Path, Descriptor))
    return errorCodeToError(EC);
  Error Written = writeAll(Descriptor, Text);
  return joinErrors(std::move(Written),
                    errorCodeToError(sys::fs::closeFile(Descriptor)));
}

/// Read before any thread runs, since reading it sets it.
static const unsigned Umask = sys::fs::getUmask();

Error writeOutput(StringRef Path, function_ref<void(raw_ostream &)> Write) {
  std::string Text;
  raw_string_ostream OS(Text);
  Write(Path == "-" ? static_cast<raw_ostream &>(outs()) : OS);
  if (Path == "-")
    return Error::success();
  const auto Replace = [&]() -> Error {
    if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))
      return writeText(Path, Text);
    Expected<TemporaryFile> File = TemporaryFile::create(Path + ".new-");
    if (!File)
      return File.takeError();
    std::ignore = sys::fs::setPermissions(
        File->descriptor(),
        static_cast<sys::fs::perms>((sys::fs::all_read | sys::fs::all_write) &
                                    ~Umask));
    Error Written = writeAll(File->descriptor(), Text);
    return Written ? std::move(Written) : File->keepAs(Path);
  };
  Error Failed = Replace();
  return Failed ? createFileError(Path, std::move(Failed)) : Error::success();
}

std::string asUtf8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string runningProgram() {
  static int Anchor;
  return sys::fs::getMainExecutable(nullptr, &Anchor);
}

std::string installedPath(StringRef Name) {
  static const std::string Prefix =
      sys::path::parent_path(sys::path::parent_path(runningProgram())).str();
  return (Prefix + "/share/gpu-lambda/" + Name).str();
}

} // namespace gpulambda
