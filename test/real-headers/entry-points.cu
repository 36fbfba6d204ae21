// Which entry points ask for a return type was measured with nvcc 13.0.
// REQUIRES: cccl-3.0
// RUN: %check
#include <cub/cub.cuh>
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/inner_product.h>
#include <thrust/logical.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/scan.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>

// The macros leave nothing to fix, so this test only parses.
#define UN [] __device__(double x) { return 2 * x; }
#define BIN [] __device__(double x, double y) { return x + y; }
#define PRED [] __device__(double x) { return x > 0; }
#define CMP [] __device__(double x, double y) { return x < y; }

void calls(thrust::device_ptr<double> b, double *p, int *k, void *t, size_t s) {
  auto e = b + 4, o = e;
  thrust::plus<double> plus;
  thrust::negate<double> negate;
  thrust::equal_to<double> same;
  thrust::adjacent_difference(b, e, o, BIN);
  thrust::all_of(b, e, PRED);
  thrust::copy_if(b, e, o, PRED);
  thrust::count_if(b, e, PRED);
  // warning: CUB asks for this __device__ lambda's return type
  // note: passed to 'cub::DeviceScan::ExclusiveScan' here
  cub::DeviceScan::ExclusiveScan(t, s, p, p, BIN, 0.0, 4);
  cub::DeviceFor::ForEachN(p, 4, UN);
  // warning: CUB asks for this __device__ lambda's return type
  // note: passed to 'cub::DeviceScan::InclusiveScan' here
  cub::DeviceScan::InclusiveScan(t, s, p, p, BIN, 4);
  cub::DeviceMergeSort::SortKeys(t, s, p, 4, CMP);
  // warning: CUB asks for this __device__ lambda's return type
  // note: passed to 'cub::DeviceReduce::Reduce' here
  cub::DeviceReduce::Reduce(t, s, p, p, 4, BIN, 0.0);
  // warning: CUB asks for this __device__ lambda's return type
  // note: passed to 'cub::DeviceReduce::ReduceByKey' here
  cub::DeviceReduce::ReduceByKey(t, s, k, k, p, p, k, BIN, 4);
  // warning: CUB asks for this __device__ lambda's return type
  // note: passed to 'cub::DeviceSegmentedReduce::Reduce' here
  cub::DeviceSegmentedReduce::Reduce(t, s, p, p, 1, k, k + 1, BIN, 0.0);
  cub::DeviceSelect::If(t, s, p, p, k, 4, PRED);
  // warning: CUB asks for this __device__ lambda's return type
  // note: passed to 'cub::DeviceReduce::TransformReduce' here
  cub::DeviceReduce::TransformReduce(t, s, p, p, 4, plus, UN, 0.0);
  thrust::equal(b, e, o, CMP);
  thrust::exclusive_scan(b, e, o, 0.0, BIN);
  thrust::exclusive_scan_by_key(b, e, b, o, 0.0, same, BIN);
  thrust::find_if(b, e, PRED);
  thrust::for_each(b, e, UN);
  thrust::inclusive_scan(b, e, o, BIN);
  // warning: Thrust asks for this __device__ lambda's return type
  // note: passed to 'thrust::inclusive_scan' here
  thrust::inclusive_scan(b, e, o, 0.0, BIN);
  thrust::inclusive_scan_by_key(b, e, b, o, same, BIN);
  // warning: Thrust asks for this __device__ lambda's return type
  // note: passed to 'thrust::inner_product' here
  thrust::inner_product(b, e, b, 0.0, BIN, plus);
  thrust::inner_product(b, e, b, 0.0, plus, BIN);
  thrust::is_partitioned(b, e, PRED);
  thrust::is_sorted(b, e, CMP);
  thrust::lower_bound(b, e, 1.0, CMP);
  thrust::max_element(b, e, CMP);
  thrust::merge(b, e, b, e, o, CMP);
  thrust::minmax_element(b, e, CMP);
  thrust::partition(b, e, PRED);
  // warning: Thrust asks for this __device__ lambda's return type
  // note: passed to 'thrust::reduce' here
  thrust::reduce(b, e, 0.0, BIN);
  thrust::reduce_by_key(b, e, b, o, o, same, BIN);
  thrust::reduce_by_key(b, e, b, o, o, CMP);
  thrust::remove_if(b, e, PRED);
  thrust::replace_if(b, e, PRED, 0.0);
  thrust::set_intersection(b, e, b, e, o, CMP);
  thrust::sort(b, e, CMP);
  thrust::tabulate(b, e, UN);
  thrust::transform(b, e, o, UN);
  thrust::transform(b, e, b, o, BIN);
  thrust::transform_exclusive_scan(b, e, o, UN, 0.0, plus);
  thrust::transform_if(b, e, o, UN, PRED);
  thrust::transform_inclusive_scan(b, e, o, negate, BIN);
  // warning: Thrust asks for this __device__ lambda's return type
  // note: passed to 'thrust::transform_inclusive_scan' here
  thrust::transform_inclusive_scan(b, e, o, UN, plus);
  // warning: Thrust asks for this __device__ lambda's return type
  // note: passed to 'thrust::transform_reduce' here
  thrust::transform_reduce(b, e, negate, 0.0, BIN);
  // warning: Thrust asks for this __device__ lambda's return type
  // note: passed to 'thrust::transform_reduce' here
  thrust::transform_reduce(b, e, UN, 0.0, plus);
  thrust::unique(b, e, CMP);
}
