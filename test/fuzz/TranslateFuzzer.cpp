// Feeds commands to the translation. An input is an entry's arguments, one to a line.
#include "dialect/commands/Translator.h"
#include "llvm/ADT/StringExtras.h"

using namespace gpulambda;

static void require(bool Holds) {
  if (!Holds)
    abort();
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  clang::tooling::CompileCommand Entry("/nonexistent", "a.cu", {}, "");
  const llvm::StringRef Text(Data, Size);
  // Options files are then looked for in a folder that does not exist.
  if (Text.contains('/') || Text.contains('\0'))
    return -1;
  for (const llvm::StringRef Argument : llvm::split(Text, '\n'))
    Entry.CommandLine.push_back(Argument.str());

  static Translator Commands("");
  llvm::Expected<TranslatedCommand> Result = Commands.translate(Entry);
  if (!Result) {
    require(!toString(Result.takeError()).empty());
    return 0;
  }
  require(Result->File == "/nonexistent/a.cu");
  require(llvm::is_contained(Result->Flags, "-ferror-limit=0"));
  require(Result->IsCuda == (Result->Flags.back() == "--cuda-host-only"));
  return 0;
}
