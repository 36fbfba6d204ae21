// What a project tells all checks about itself. See docs/configuration.md.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace gpulambda {

struct AnalysisOptions {
  /// Qualified names of functions that run their callables on the device.
  std::vector<llvm::StringRef> Launchers;
  /// Qualified names of functions that give or make memory that the device can
  /// read.
  std::vector<llvm::StringRef> DeviceAllocators;
  /// Qualified names of classes that device code must not use.
  std::vector<llvm::StringRef> HostOnlyTypes;
  /// The GPU reads ordinary host memory.
  bool PageableMemory = false;
  /// Code that another compiler builds must also suit nvcc.
  bool NvccPortability = false;
  /// Kernels in a build without a GPU back end will one day run on a GPU.
  bool AssumeGpu = true;
};

} // namespace gpulambda
