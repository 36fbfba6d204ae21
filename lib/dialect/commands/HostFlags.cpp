#include "dialect/commands/HostFlags.h"
#include "support/DriverCompat.h"
#include "support/Failure.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;

namespace gpulambda {

using namespace compat::options;

static bool isAnyOf(const opt::Arg &A, std::initializer_list<ID> Options) {
  return any_of(Options, [&](ID O) { return A.getOption().matches(O); });
}

static bool shapesSource(const opt::Arg &A) {
  if (isAnyOf(A, {OPT_I,
                  OPT_iquote,
                  OPT_isystem,
                  OPT_idirafter,
                  OPT_D,
                  OPT_U,
                  OPT_include,
                  OPT_imacros,
                  OPT_std_EQ,
                  OPT_stdlib_EQ,
                  OPT__sysroot_EQ,
                  OPT_isysroot,
                  OPT_nostdincxx,
                  OPT_pthread,
                  OPT_O_Group,
                  OPT_gcc_toolchain,
                  OPT_gcc_install_dir_EQ,
                  OPT_march_EQ,
                  OPT_m_x86_Features_Group,
                  OPT_m32,
                  OPT_Wp_COMMA,
                  OPT_ftemplate_depth_EQ,
                  OPT_fconstexpr_depth_EQ}))
    return true;
  StringRef Feature = A.getSpelling();
  if (!Feature.consume_front("-f"))
    return false;
  Feature.consume_front("no-");
  return is_contained({"exceptions", "rtti", "openmp", "signed-char",
                       "unsigned-char", "char8_t", "ms-extensions", "fast-math",
                       "operator-names", "access-control",
                       "sized-deallocation"},
                      Feature);
}

static bool suitsAnalysis(const opt::Arg &A) {
  return !isAnyOf(A, {OPT_INPUT, OPT_UNKNOWN, OPT_Action_Group, OPT_M_Group,
                      OPT_o, OPT_x, OPT_mllvm, OPT_fsycl, OPT_cuda_path_EQ,
                      OPT__DASH_DASH, OPT_offload_device_only,
                      OPT_offload_host_only, OPT_offload_host_device});
}

/// As each compiler that CMake knows spells it.
static bool enablesOpenMp(StringRef Arg) {
  return is_contained({"-fopenmp", "-fiopenmp", "-qopenmp", "-Qopenmp",
                       "-openmp", "-xopenmp", "-qsmp", "-mp", "-homp",
                       "-Kopenmp", "+Oopenmp"},
                      Arg.split('=').first);
}

Expected<HostFlags> readHostFlags(ArrayRef<std::string> Args, bool FromClang,
                                  bool KeepsWarnings) {
  SmallVector<const char *> Pointers;
  for (const std::string &Arg : Args)
    Pointers.push_back(!FromClang && enablesOpenMp(Arg) ? "-fopenmp"
                                                        : Arg.c_str());
  unsigned Missing = 0;
  unsigned MissingCount = 0;
  const opt::InputArgList Parsed = compat::getDriverOptTable().ParseArgs(
      Pointers, Missing, MissingCount, opt::Visibility(ClangOption));
  if (MissingCount)
    return failure("the option '" + Args[Missing] + "' lacks its value");

  HostFlags Result;
  for (const opt::Arg *A : Parsed) {
    if (isAnyOf(*A, {OPT_I, OPT_iquote, OPT_isystem, OPT_idirafter}))
      Result.IncludeDirs.emplace_back(A->getValue());
    if (isAnyOf(*A, {OPT_I, OPT_iquote}))
      Result.OwnIncludeDirs.emplace_back(A->getValue());
    if (isAnyOf(*A, {OPT_include, OPT_imacros}))
      Result.ForcedIncludes.emplace_back(A->getValue());
    // Given as "-include", a header is replaced by GCC's precompiled one, if
    // that lies beside it, and clang cannot read those.
    if (!FromClang && isAnyOf(*A, {OPT_include})) {
      append_range(Result.Flags,
                   std::vector<std::string>{"-Xclang", "-include", "-Xclang",
                                            A->getValue()});
    } else if (FromClang ? suitsAnalysis(*A)
                         : shapesSource(*A) ||
                               (KeepsWarnings && isAnyOf(*A, {OPT_W_Group}))) {
      opt::ArgStringList Rendered;
      A->render(Parsed, Rendered);
      Result.Flags.insert(Result.Flags.end(), Rendered.begin(), Rendered.end());
    }
  }
  Result.Language = Parsed.getLastArgValue(OPT_x);
  Result.CudaPath = Parsed.getLastArgValue(OPT_cuda_path_EQ);
  Result.HipPath = Parsed.getLastArgValue(
      OPT_hip_path_EQ, Parsed.getLastArgValue(OPT_rocm_path_EQ));
  Result.HasStandard = Parsed.hasArg(OPT_std_EQ);
  Result.NamesStandardLibrary =
      Parsed.hasArg(OPT_gcc_toolchain, OPT_gcc_install_dir_EQ, OPT__sysroot_EQ);
  Result.BringsCudaHeaders =
      is_contained(Args, "-nocudainc") || is_contained(Args, "-nogpuinc");
  Result.IsSycl = Parsed.hasArg(OPT_fsycl);
  return Result;
}

} // namespace gpulambda
