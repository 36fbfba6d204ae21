version: 1
name: rocPRIM
namespace: rocprim
headers: [rocprim/]
landmarks: [rocprim/rocprim.hpp]
launchers: [adjacent_difference*, binary_search, exclusive_scan*, inclusive_scan*, histogram_*, multi_histogram_*,
  lower_bound, upper_bound, merge, merge_sort, partition*, radix_sort_keys*, radix_sort_pairs*, reduce, reduce_by_key,
  run_length_encode*, segmented_*, select, transform, unique*]
callables: mutable
device-parameters: [temporary_storage, input, input1, input2, output, "*_input", "*_output"]
storage-parameters: [temporary_storage]
