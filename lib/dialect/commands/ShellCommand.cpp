#include "dialect/commands/ShellCommand.h"
#include "support/Paths.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace gpulambda {

std::vector<std::string> splitWords(StringRef Text) {
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

std::string PlainCommand::variable(StringRef Name) const {
  for (const StringRef Setting : reverse(Environment))
    if (Setting.split('=').first == Name)
      return Setting.split('=').second.str();
  return sys::Process::GetEnv(Name).value_or("");
}

static bool isSetting(StringRef Word) {
  return Word.contains('=') &&
         clang::isValidAsciiIdentifier(Word.split('=').first);
}

static bool isShell(ArrayRef<std::string> Words) {
  return Words.size() > 2 &&
         is_contained({"sh", "bash", "dash", "zsh"},
                      sys::path::filename(Words[0])) &&
         StringRef(Words[Words.size() - 2]).starts_with("-") &&
         StringRef(Words[Words.size() - 2]).ends_with("c");
}

/// True once it has come to the command that names \p File.
static bool follow(std::vector<std::string> Script, StringRef File,
                   PlainCommand &Result) {
  // The semicolon of "cd build; nvcc" is part of a word.
  for (auto Word = Script.begin(); Word != Script.end(); ++Word)
    if (Word->size() > 1 && Word->back() == ';' && Word->front() != '-') {
      Word->pop_back();
      Word = Script.insert(Word + 1, ";");
    }
  for (ArrayRef<std::string> Rest = Script; !Rest.empty();) {
    ArrayRef<std::string> Words = Rest.take_until([](StringRef Word) {
      return is_contained({"&&", "||", ";", "|"}, Word);
    });
    Rest = Rest.drop_front(std::min(Words.size() + 1, Rest.size()));
    for (; !Words.empty() &&
           (isSetting(Words[0]) || is_contained({"env", "exec", "export"},
                                                sys::path::filename(Words[0])));
         Words = Words.drop_front())
      Result.Environment.push_back(Words[0]);
    if (Words.size() == 2 && Words[0] == "cd") {
      Result.Directory = absolutePath(Words[1], Result.Directory);
    } else if (isShell(Words)) {
      if (follow(splitWords(Words.back()), File, Result))
        return true;
    } else if (any_of(Words,
                      [&](StringRef Word) {
                        return sys::path::filename(Word) == File;
                      }) &&
               Words[0] != "echo") {
      Result.Args = Words;
      return true;
    } else if (Result.Args.empty() || Words.size() > Result.Args.size()) {
      // A command that is borrowed from another file is the longest.
      Result.Args = Words;
    }
  }
  return false;
}

PlainCommand withoutShell(const clang::tooling::CompileCommand &Command) {
  PlainCommand Result{Command.Directory, {}, {}};
  follow(Command.CommandLine, sys::path::filename(Command.Filename), Result);
  return Result;
}

} // namespace gpulambda
