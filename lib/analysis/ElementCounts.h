// The numbers that count elements, as the project shows by multiplying them
// with a sizeof, adding them to a pointer, or indexing an array up to them.
#pragma once

#include "analysis/MemoryCalls.h"
#include "ast/Program.h"

namespace gpulambda {

class ElementCounts {
public:
  explicit ElementCounts(const Program &P);

  /// Whether \p Size, which has no sizeof, is made of such numbers, and of
  /// constants that do not make up for elements of \p Unit bytes.
  bool isCount(const Expr &Size, int64_t Unit, unsigned Depth = 0) const;
  /// Whether \p Number is given a size in bytes, or is divided by one.
  bool isSize(const Expr &Number) const;

private:
  void readSizes(const Stmt &S);
  void readDefinitions(const Stmt &S);
  void readIndex(const Expr &Index);
  void readBounds(const FunctionDecl &F);
  void addCounts(const Expr &Count);
  bool isKnownCount(const Expr &Part, int64_t Unit, unsigned Depth) const;
  uint64_t identityOf(const Expr &Part) const;

  const Program &P;
  llvm::DenseSet<uint64_t> Counts;
  /// The variables for which isSize holds.
  llvm::DenseSet<const Decl *> Sizes;
  /// Each value that a variable, member or parameter gets; null for an update.
  llvm::DenseMap<const Decl *, SmallVector<const Expr *, 1>> Definitions;
};

/// Whether \p Size, given as bytes, is a number of \p Element, which may be
/// null.
bool countsElements(const Expr &Size, QualType Element, const Program &P);
bool isOneByteOfMore(const Expr &Size, QualType Element, const Program &P);
/// Unlike the low bytes of an integer, a part of a float is of no use.
bool splitsFloat(const Expr &Size, QualType Element, const Program &P);
bool copiesCount(const MemoryCall &Copy, const Program &P);

} // namespace gpulambda
