// What a project tells all checks about itself. See docs/configuration.md.
#pragma once

#include "descriptions/Description.h"
#include <memory>
#include <vector>

namespace gpulambda {

struct AnalysisOptions {
  /// The project's own, from its files and its options.
  std::vector<std::shared_ptr<const Description>> Descriptions;
  /// The GPU reads ordinary host memory.
  bool PageableMemory = false;
  /// Code that another compiler builds must also suit nvcc.
  bool NvccPortability = false;
  /// Kernels in a build without a GPU back end will one day run on a GPU.
  bool AssumeGpu = true;
};

} // namespace gpulambda
