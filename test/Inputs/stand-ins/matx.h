// The shapes of MatX. MATX_CONST_READS gives the accessors of 0.7 and before, and MATX_DEVICE_VIEWS
// the name that later versions have for a tensor's device view.
#pragma once
#include <type_traits>

namespace matx {
using index_t = long long;
enum { matxEnd = 1000000,
       matxDropDim = matxEnd - 1 };

namespace detail {
template <class T, int Rank>
struct tensor_impl_t {
  T *data;
  template <class... I>
  __host__ __device__ T &operator()(I...) { return *data; }
  template <class... I>
#ifdef MATX_CONST_READS
  __host__ __device__ const T &operator()(I...) const {
    return *data;
  }
#else
  __host__ __device__ decltype(auto) operator()(I...) const {
    return *data;
  }
#endif
};
#ifdef MATX_DEVICE_VIEWS
template <class Tensor>
using base_type_t = typename Tensor::view_type;
#endif
} // namespace detail

template <class T, int R>
struct tensor_t : detail::tensor_impl_t<T, R> {
  using view_type = detail::tensor_impl_t<T, R>;
  static constexpr int Rank() { return R; }
  template <class Op>
  int operator=(const Op &) { return 0; }
  template <int N = R>
  tensor_t<T, N> Slice(const index_t (&)[R], const index_t (&)[R]) const { return {}; }
};

template <int N, class Op>
tensor_t<float, N> slice(const Op &, const index_t (&)[Op::Rank()], const index_t (&)[Op::Rank()]) { return {}; }
template <class Op>
Op slice(const Op &op, const index_t (&)[Op::Rank()], const index_t (&)[Op::Rank()]) { return op; }
} // namespace matx
