// The namespace scope above a function, where hoisted declarations go.
#pragma once

#include "ast/Program.h"
#include "source/SourceText.h"
#include "llvm/ADT/StringSet.h"

namespace gpulambda {

/// The names that fixes have given out in this translation unit.
struct ClaimedNames {
  explicit ClaimedNames(const Program &) {}
  llvm::StringSet<> Names;
};

/// Whether anything in the translation unit, precompiled or not, has that name.
bool isSpelledInUnit(StringRef Name, const Program &P);

/// Whether \p F has a parameter or a local of that name.
bool isLocalName(StringRef Name, const FunctionDecl &F, const Program &P);

class InsertionScope {
public:
  /// \p Function is as written.
  InsertionScope(const FunctionDecl &Function, const Program &P);

  /// Invalid if nothing can be put above the function.
  SourceLocation place() const { return Place; }
  const DeclContext *scope() const { return Namespace; }
  bool isInHeader() const;
  /// Whether \p D is declared at place() or later, within the same file.
  bool comesLater(const Decl &D) const;
  /// Whether text at \p Loc means the same at place(), for the preprocessor.
  bool hasSameMacros(SourceLocation Loc) const;
  /// Whether a pragma may give text at \p Loc a meaning that it lacks at
  /// place(), or would govern what is put there in the place of the function.
  bool hasOtherPragmas(SourceLocation Loc) const;
  /// Whether the function finds names through scopes that place() is not in.
  bool hasOwnScopes() const;
  /// What to put before an unqualified name of \p D, for it to be found.
  std::string qualifierFor(const NamedDecl &D) const;

  /// Whether \p Name can be declared at place(), \p Moved being its only user.
  bool isFree(StringRef Name, const NamedDecl *Moved) const;
  /// A free name made of the function's and \p Hint, claimed for the caller.
  std::string claimName(StringRef Hint) const;
  void claim(StringRef Name) const;

  /// Inserts \p Declarations, each without its last line end.
  FixItHint insert(ArrayRef<std::string> Declarations) const;

  bool isLocalNamespaceAlias(StringRef Name) const;

private:
  bool declares(const DeclContext &Scope, StringRef Name,
                const NamedDecl *Except) const;

  const FunctionDecl &Function;
  const Program &P;
  SourceText Source;
  const DeclContext *Namespace = nullptr;
  SourceLocation Place;
};

} // namespace gpulambda
