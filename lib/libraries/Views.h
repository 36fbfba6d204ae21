// The array types of Kokkos and MatX.
#pragma once

#include "ast/Program.h"

namespace gpulambda {

/// A Kokkos subview or a MatX slice.
struct Slice {
  const Expr *Site = nullptr;
  /// "subview" or "slice".
  StringRef Noun;
  const Expr *Source = nullptr;
  QualType SourceType;
  unsigned SourceRank = 0;
  /// One for each dimension, if the slice is right.
  SmallVector<const Expr *, 4> Args;
  /// The positions in Args that drop their dimension.
  SmallVector<unsigned, 4> Dropped;
  /// The rank that the slice itself states, as in slice<N>.
  std::optional<unsigned> StatedRank;
  /// Whether it may be assigned to a view of higher rank.
  bool Broadcasts = false;

  unsigned rank() const { return Args.size() - Dropped.size(); }
};

std::optional<unsigned> kokkosViewRank(QualType Type);
/// Whether \p Type is a View, a DynRankView or an OffsetView.
bool isKokkosView(QualType Type);
/// That of a View or a DualView.
std::optional<unsigned> kokkosSliceableRank(QualType Type);
std::optional<unsigned> matxTensorRank(QualType Type);

inline std::optional<unsigned> viewRank(QualType Type) {
  const std::optional<unsigned> Rank = kokkosSliceableRank(Type);
  return Rank ? Rank : matxTensorRank(Type);
}

/// A call of Kokkos::subview, or of the constructor that makes a subview.
/// \p E initialises \p Var, and is read with the types of \p Instance; either
/// may be null.
std::optional<Slice> asKokkosSubview(const Expr &E, const VarDecl *Var,
                                     const FunctionDecl *Instance);

std::optional<Slice> asMatXSlice(const Expr &E, const ASTContext &Context);

/// Whether \p Type is a MatX tensor_t, in a version that has base_type_t.
bool hasMatXDeviceView(QualType Type);

bool isKokkos29(const Program &P);

/// Whether Kokkos 2.9.00 rejects \p Subview, which is valid in other versions.
bool failsOnKokkos29(const Slice &Subview, const Program &P);

} // namespace gpulambda
