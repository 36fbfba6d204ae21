// Code that nvcc's host and device passes see differently. Only the host pass
// is parsed, so the other is read from the preprocessor's conditionals.
#pragma once

#include "program/Program.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/StringSet.h"
#include <deque>
#include <map>

namespace gpulambda {

enum class Pass : uint8_t { Both, Host, Device, Unclear };

class Passes {
public:
  explicit Passes(const Program &P) : P(P) {}

  /// The pass that sees \p Loc, by the conditionals on __CUDA_ARCH__ around it.
  Pass passOf(SourceLocation Loc);

  /// Whether the conditional around \p Loc has a branch for the device pass
  /// too.
  bool hasDeviceBranch(SourceLocation Loc);

  /// Whether the device pass may lack \p S, which is in \p F: it is under a
  /// conditional within the function that may go another way, or comes from a
  /// macro that may hide it.
  bool mayBeHostOnly(const Stmt &S, const FunctionDecl &F);

  /// Whether \p Name stands in \p Id where the device pass alone may see it.
  bool isNamedForDevice(StringRef Name, FileID Id);

  /// Whether the device pass may see \p D with other annotations.
  bool mayDifferOnDevice(const Decl &D);

  /// The tokens from \p Begin to \p End, in every branch, less directives.
  ArrayRef<Token> tokensBetween(SourceLocation Begin, SourceLocation End);

  /// The names of the directives from \p Begin to \p End, in every branch.
  ArrayRef<Token> directivesBetween(SourceLocation Begin, SourceLocation End);

  /// The tokens of a declaration before its \p Name, with macros that expand to
  /// nothing, which are no part of its range.
  ArrayRef<Token> tokensLeadingTo(SourceLocation Name);

  /// The same as text, with the directives since the previous declaration.
  StringRef textLeadingTo(SourceLocation Name);

private:
  struct Branch {
    SourceLocation Begin;
    Pass SeenBy;
    /// The branch around its conditional.
    const Branch *Outer;
    bool HasAlternative;
    /// Those that decide whether it is taken.
    SmallVector<StringRef, 1> Macros;
  };
  struct File {
    std::vector<Token> Tokens;
    std::vector<Token> DirectiveNames;
    std::deque<Branch> Branches;
    std::optional<llvm::StringSet<>> DeviceNames;
    /// How many #define and #undef lines each macro has, in every branch.
    llvm::StringMap<unsigned> Definitions;
    /// Each place from which on the innermost branch is another; null for none.
    std::vector<std::pair<SourceLocation, const Branch *>> Changes;
  };

  File &read(FileID Id);
  /// The innermost branch around \p Loc; null if none.
  const Branch *branchAt(SourceLocation Loc);
  bool isArchMacro(StringRef Name, unsigned Depth = 0);
  bool isPlainSwitch(StringRef Name);

  const Program &P;
  std::map<FileID, File> Files;
};

} // namespace gpulambda
