#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <string>
#include <utility>

namespace gpulambda {

/// What some editors put at the start of a UTF-8 file.
inline constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// \p Path without dots, and anchored at \p Base, or else at the working
/// directory, if it is relative.
std::string absolutePath(const llvm::Twine &Path, llvm::StringRef Base = {});

/// The one name of a file, however links lead to it.
std::string realPath(const llvm::Twine &Path);

/// Whether \p Path is \p Folder or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// \p Path as seen from \p Root, if it lies there; otherwise as it is.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Root);

/// The top of the git checkout around the working directory, or else that.
std::string repositoryRoot();

bool isHeader(llvm::StringRef Path);
bool isSource(llvm::StringRef Path);
bool hasCudaExtension(llvm::StringRef Path);
bool hasHipExtension(llvm::StringRef Path);

/// A new file that only its owner can read, and that is removed unless it is
/// kept. LLVM's would replace each '%' in the name of its folder.
class TemporaryFile {
public:
  /// Its name starts with \p Stem.
  static llvm::Expected<TemporaryFile> create(const llvm::Twine &Stem);
  TemporaryFile(TemporaryFile &&Other) noexcept
      : Path(std::exchange(Other.Path, {})),
        Descriptor(std::exchange(Other.Descriptor, -1)) {}
  ~TemporaryFile();

  const std::string &path() const { return Path; }
  int descriptor() const { return Descriptor; }
  llvm::Error keepAs(const llvm::Twine &Name);

private:
  TemporaryFile(std::string Path, int Descriptor)
      : Path(std::move(Path)), Descriptor(Descriptor) {}

  std::string Path;
  int Descriptor;
};

llvm::Error writeAll(int Descriptor, llvm::StringRef Text);
llvm::Error writeText(const llvm::Twine &Path, llvm::StringRef Text);

/// Replaces the file at \p Path in one step, or writes to standard output for
/// "-".
llvm::Error writeOutput(llvm::StringRef Path,
                        llvm::function_ref<void(llvm::raw_ostream &)> Write);

/// With a replacement character for each byte that is not.
std::string asUtf8(llvm::StringRef Text);

std::string runningProgram();

/// A file of this installation, named relative to share/gpu-lambda.
std::string installedPath(llvm::StringRef Name);

} // namespace gpulambda
