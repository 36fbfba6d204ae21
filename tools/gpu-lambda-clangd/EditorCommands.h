// Gives each file in the editor the command that gpu-lambda-tidy would use.
#pragma once

#include "driver/commands/Project.h"
#include "llvm/Support/Chrono.h"
#include <mutex>

namespace gpulambda {

/// What clangd has found for a file.
struct ClangdLookup {
  clang::tooling::CompileCommand Command;
  /// The folder in which, or in whose "build", it found a database, if any.
  std::string DatabaseRoot;
  /// The editor sent the command; it comes from no file.
  bool IsFromEditor = false;
};

/// Safe to call from several threads.
class EditorCommands {
public:
  llvm::Expected<clang::tooling::CompileCommand>
  commandFor(const std::string &File, const ClangdLookup &Found);

private:
  using Clock = std::chrono::steady_clock;

  struct HeaderCommand {
    TranslatedCommand Command;
    Clock::time_point Expiry;
  };

  /// What is known from one state of a database.
  struct Snapshot {
    std::pair<llvm::sys::TimePoint<>, uint64_t> TimeAndSize;
    std::optional<Project> Commands;
    llvm::StringMap<HeaderCommand> Headers;
  };

  llvm::Expected<TranslatedCommand> translate(const std::string &File,
                                              const ClangdLookup &Found);
  llvm::Expected<TranslatedCommand> fromDatabase(const std::string &File,
                                                 const std::string &Path);
  llvm::Expected<TranslatedCommand>
  fromFlags(const std::string &File,
            const clang::tooling::CompileCommand &Command);

  std::mutex Mutex;
  Translator Unlisted{""};
  /// By the path of the database.
  llvm::StringMap<Snapshot> Snapshots;
};

} // namespace gpulambda
