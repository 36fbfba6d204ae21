// REQUIRES: kokkos
// RUN: %check --partial -- %kokkos
#include <Kokkos_Core.hpp>

using Kokkos::ALL;
using Kokkos::View;
using Matrix = View<double **>;
using Vector = View<double *>;
template <class Data>
using RowMajor = View<Data, Kokkos::LayoutRight>;

// note: 'V' is declared here
double first(Vector V) { return V.size(); }
template <class V>
// note: the subview is taken here
auto rowOf(const V &M, int I) { return Kokkos::subview(M, I, ALL); }

struct Holder {
  // warning: this subview of a LayoutLeft view is strided on a GPU
  explicit Holder(Matrix M) : Row(Kokkos::subview(M, 0, ALL)) {}
  // note: 'Row' is declared here
  Vector Row;
};

template <class T>
// note: 'column<double>' is declared here
RowMajor<T *> column(RowMajor<T **> M) {
  // warning: this subview of a LayoutRight view is strided, so
  return Kokkos::subview(M, ALL, 1);
}

void strided(Matrix M, RowMajor<double **> R, View<double ***> Cube) {
  // warning: strided on a GPU
  // note: 'Row' is declared here
  const Vector Row = Kokkos::subview(M, 2, ALL);
  // CHECK-FIXES: const auto Row = Kokkos::subview(M, 2, ALL);
  Kokkos::parallel_for(Row.size(), KOKKOS_LAMBDA(int I) { Row(I) = 0; });
  // warning: strided on a GPU
  // note: declare it with Kokkos::LayoutStride
  // note: 'PassedOn' is declared here
  // note: declare it as 'auto'
  View<double *> PassedOn = rowOf(M, 1);
  // CHECK-FIXES: View<double *> PassedOn
  first(PassedOn);
  // note: the subview is taken here
  auto Kept = Kokkos::subview(M, 3, ALL);
  // warning: strided on a GPU
  first(Kept);
  // note: 'Later' is declared here
  Vector Later;
  // warning: strided on a GPU
  Later = Kokkos::subview(M, 4, Kokkos::make_pair(1, 3));
  // warning: strided on a GPU
  first(Vector(Kokkos::subview(Cube, 0, 0, ALL)));
  column<double>(R);
  // warning: is LayoutLeft and is put into a LayoutRight view on a GPU
  // note: 'Mirror' is declared here
  View<double **, Kokkos::HostSpace> Mirror = Kokkos::create_mirror_view(M);
}

void contiguous(Matrix M, RowMajor<double **> R, View<double **, Kokkos::HostSpace> H,
                View<double **, Kokkos::LayoutStride> Any) {
  Vector Column = Kokkos::subview(M, ALL, 2);
  Vector Row = Kokkos::subview(R, 2, ALL);
  View<double *, Kokkos::HostSpace> HostRow = Kokkos::subview(H, 2, ALL);
  View<double *, Kokkos::LayoutStride> Strided = Kokkos::subview(M, 2, ALL);
  Matrix Padded = Kokkos::subview(M, Kokkos::make_pair(1, 3), ALL);
  Vector Unknown = Kokkos::subview(Any, 2, ALL);
  Matrix::HostMirror Mirror = Kokkos::create_mirror_view(M);
  Matrix OneRow("one", 1, 8);
  Vector Whole = Kokkos::subview(OneRow, 0, ALL);
  auto Maybe = Kokkos::subview(M, 2, ALL);
  if (Maybe.span_is_contiguous())
    first(Maybe);
}

// note: 'From' is declared here
// note: 'To' is declared here
void copy(Vector To, Vector From) {
  // warning: extent 0 is 9 in the source and 8 in the destination
  Kokkos::deep_copy(To, From);
}

void copyIfEqual(Vector To, Vector From) {
  if (To.extent(0) != From.extent(0))
    return;
  Kokkos::deep_copy(To, From);
}

void extents(int N, int Other) {
  // note: 'Padded' is declared here
  Vector Eight("8", 8), Nine("9", 9), Inner("inner", N), Padded("padded", N + 2);
  copy(Eight, Nine);
  copyIfEqual(Eight, Nine);
  // warning: extent 0 is N + 2 in the source and N in the destination
  Kokkos::deep_copy(Kokkos::create_mirror_view(Inner), Padded);
  Kokkos::deep_copy(Inner, Kokkos::subview(Padded, Kokkos::make_pair(1, N + 1)));
  Kokkos::deep_copy(Inner, Vector("other", Other));
  Kokkos::deep_copy(Nine, Vector("same", Nine.extent(0)));
  Vector Grown("grown", 4);
  Kokkos::resize(Grown, 8);
  Kokkos::deep_copy(Grown, Eight);
  // warning: extent 0 is 9 here, but the type of the view fixes it at 8
  // note: 'Fixed' is declared here
  View<double[8]> Fixed = Nine;
  View<double[9]> Fits = Nine;
}

void constructors(double *Data) {
  // warning: which makes 2, but is given 1
  Matrix TooFew("few", 4);
  // warning: which makes 1, but is given 2
  Vector TooMany(Data, 4, 4);
  // warning: extent 1 is 4 here, but the type of the view fixes it at 3
  View<double *[3]> Disagrees("points", 8, 4);
  View<double *[3]> Points("points", 8);
  Matrix Empty;
  Matrix Lazy(Kokkos::view_alloc("lazy", Kokkos::WithoutInitializing), 2, 2);
}

struct Halo {
  // note: 'Inner' is declared here
  // note: 'Padded' is declared here
  Vector Inner, Padded, Grown{"grown", 1};
  explicit Halo(int N) : Inner("inner", N), Padded("padded", N + 2) {}
  void grow() { Kokkos::realloc(Grown, 8); }
  void pack() {
    // warning: extent 0 is N + 2 in the source and N in the destination
    Kokkos::deep_copy(Inner, Padded);
    Kokkos::deep_copy(Grown, Vector("eight", 8));
  }
};
