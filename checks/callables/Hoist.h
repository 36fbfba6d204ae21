// Moves types and lambdas out of a function, with all that they depend on.
#pragma once

#include "ast/References.h"
#include "edit/InsertionScope.h"
#include <map>

namespace gpulambda {

class Hoister {
public:
  /// \p Function is as written, and holds what is to be moved.
  Hoister(const FunctionDecl &Function, const Program &P);

  /// Plans to move \p Tag. False if that cannot be done safely.
  bool addType(const TagDecl &Tag);

  /// Text from the function, and the names that it uses.
  struct Piece {
    CharSourceRange Range;
    std::vector<Reference> Names;
    /// Edits within the range that the moved text is to have.
    Fix Edits;
  };
  using Parameters = llvm::SmallSetVector<const NamedDecl *, 2>;

  /// Plans to move what \p Code depends on, and adds the template parameters
  /// that it needs to \p Needed. Names for which \p IsProvided holds are the
  /// caller's to declare.
  bool addDependencies(const Piece &Code, Parameters &Needed,
                       llvm::function_ref<bool(const NamedDecl &)> IsProvided);

  /// Names what was planned. Call it once, before what follows.
  void chooseNames();
  /// The text of \p Code as it reads at namespace scope.
  std::string render(const Piece &Code) const;
  /// "template <class T>" and a line end, and "<T>"; empty if there are none.
  std::string templateHead(const Parameters &Params) const;
  static std::string templateArguments(const Parameters &Params);

  /// The fix, with \p Last declared after all that was planned.
  Fix finish(StringRef Last = "") const;

  const InsertionScope Above;

private:
  struct Item {
    Piece Code;
    Parameters Params;
    /// With comments and the semicolon, unless a variable is declared too.
    CharSourceRange Statement;
    std::string Name;
    bool IsPlanned = false;
  };

  bool add(const NamedDecl &D);
  std::optional<Item> describe(const NamedDecl &D) const;
  void weighMove(const Piece &Code);
  bool requireName(const Reference &R, Parameters &Needed);
  bool isSuperseded(const NamedDecl &D, const Item &Moved) const;
  std::string declaration(const NamedDecl &D, const Item &Moved) const;

  const FunctionDecl &Function;
  const Program &P;
  SourceText Source;
  std::map<const NamedDecl *, Item> Items;
  /// Each after those that it depends on.
  std::vector<const NamedDecl *> Order;
  /// It has no edits yet, but what speaks against the move.
  Fix Begun;
};

} // namespace gpulambda
