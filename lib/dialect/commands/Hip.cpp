#include "dialect/commands/Hip.h"
#include "dialect/commands/NvccOptions.h"
#include "dialect/commands/Toolchain.h"
#include "support/Failure.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace gpulambda {

bool isHipForNvidia(ArrayRef<std::string> Args, StringRef Platform) {
  return is_contained({"nvidia", "nvcc"}, Platform) ||
         any_of(Args, [](StringRef Arg) {
           return Arg.starts_with("-D__HIP_PLATFORM_NV") ||
                  isNvccOnlyOption(Arg);
         });
}

Expected<std::string> findHipHeaders(StringRef Compiler, StringRef Root,
                                     ArrayRef<std::string> IncludeDirs) {
  // amdclang++ lies in llvm/bin or lib/llvm/bin of an installation.
  const std::string Own = Compiler.contains('/') ? prefixOf(Compiler) : "";
  std::vector<std::string> Folders = IncludeDirs;
  for (const std::string &Prefix :
       {Root.str(), Own, Own.empty() ? "" : Own + "/..",
        Own.empty() ? "" : Own + "/../..",
        sys::Process::GetEnv("HIP_PATH").value_or(""),
        sys::Process::GetEnv("ROCM_PATH").value_or(""), prefixOf("hipcc"),
        std::string("/opt/rocm"), std::string("/usr")})
    if (!Prefix.empty())
      Folders.push_back(Prefix + "/include");
  for (const std::string &Folder : Folders)
    if (sys::fs::exists(Folder + "/hip/hip_runtime.h"))
      return realPath(Folder);
  return failure("HIP's headers were not found; put hipcc on PATH, or name "
                 "ROCm's folder in ROCM_PATH");
}

void adaptToHip(std::vector<std::string> &Flags) {
  // The host pass needs none, and our clang may not know the newest.
  erase_if(Flags, [](StringRef Flag) {
    return Flag.starts_with("--offload-arch=") ||
           Flag.starts_with("--no-offload-arch=");
  });
  // The version only makes clang wrap the C++ library's headers.
  Flags.insert(Flags.begin(),
               {"-include", installedPath("include/gpu_lambda_hip.h"),
                "-nogpuinc", "-nogpulib", "--hip-version=6.0.0"});
}

} // namespace gpulambda
