// gpu-lambda-tidy's options: clang-tidy's, and its own.
#pragma once

#include "driver/commands/Project.h"
#include "driver/run/Subprocess.h"

namespace gpulambda {

enum class Format : uint8_t { Text, Sarif, GitHub };

struct CommandLine {
  std::vector<std::string> Paths;
  ProjectOptions Project;
  /// The clang-tidy options that the analysis of each file gets.
  std::vector<std::string> TidyArgs;
  std::string Checks;
  /// Set by options such as --list-checks, which clang-tidy answers itself.
  std::vector<std::string> Queries;

  std::string WriteCommandsTo;
  std::string ExportFixesTo;
  std::string LineFilter;
  std::optional<std::string> AcceptedErrors;
  /// The function whose facts to print; empty for all.
  std::optional<std::string> DumpedFunction;
  Format Output = Format::Text;
  Limits Bounds;
  /// Empty for no cache.
  std::string CacheFolder;
  uint64_t CacheBytes = 0;
  unsigned Jobs = 0;
  unsigned ShardIndex = 1;
  unsigned ShardCount = 1;
  bool Diff = false;
  bool Fix = false;
  bool FixErrors = false;
  bool FixNotes = false;
  bool ShowAllErrors = false;
  bool AllowNoChecks = false;
  bool OnlyOurs = false;
  bool ShowsProfile = false;
  bool Quiet = false;
};

llvm::Expected<CommandLine> parseCommandLine(int Argc, const char **Argv);

} // namespace gpulambda
