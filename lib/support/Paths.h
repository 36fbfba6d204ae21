#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <string>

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

llvm::Error writeAll(int Descriptor, llvm::StringRef Text);
llvm::Error writeText(const llvm::Twine &Path, llvm::StringRef Text);

/// With a replacement character for each byte that is not.
std::string asUtf8(llvm::StringRef Text);

std::string runningProgram();

/// A file of this installation, named relative to share/gpu-lambda.
std::string installedPath(llvm::StringRef Name);

} // namespace gpulambda
