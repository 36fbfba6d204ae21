// All that a parse learned from the file system. While each answer stays the
// same, so does the result. A header that was looked for in vain counts too.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <mutex>

namespace gpulambda {

class InputRecorder : public llvm::vfs::ProxyFileSystem {
public:
  /// Leaves out the cache's folder and entries, which may move. \p InCache is
  /// one of those, or empty, by the time of the parse.
  InputRecorder(llvm::IntrusiveRefCntPtr<FileSystem> Files,
                const std::string &InCache)
      : ProxyFileSystem(std::move(Files)), InCache(InCache) {}

  /// For InputChecker.
  std::string inputs() const;

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Dir,
                                          std::error_code &EC) override;

private:
  class RecordedFile;

  std::string anchored(const llvm::Twine &Path) const;
  bool isOfCache(llvm::StringRef Path) const;
  void record(char Question, const std::string &Path, std::string Answer);

  const std::string &InCache;
  /// The device pass may run on a thread of its own.
  mutable std::mutex Guard;
  /// By the letter of the question, followed by the path.
  std::map<std::string, std::string> Answers;
};

/// The path by which \p File was read, or empty if \p Inputs do not have it.
llvm::StringRef findAmongInputs(llvm::StringRef File, llvm::StringRef Inputs);

/// Asks each question once in a run. May be used from several threads.
class InputChecker {
public:
  bool areUnchanged(llvm::StringRef Inputs);
  std::string digestOfFile(llvm::StringRef Path);

private:
  std::string answerTo(llvm::StringRef Question);

  std::mutex Guard;
  llvm::StringMap<std::string> Answers;
};

} // namespace gpulambda
