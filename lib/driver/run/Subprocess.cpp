#include "driver/run/Subprocess.h"
#include "driver/run/WorkerProtocol.h"
#include "support/Failure.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <thread>

using namespace llvm;

namespace gpulambda {

Expected<ScratchFolder> ScratchFolder::create() {
  SmallString<128> Path;
  if (const std::error_code EC =
          sys::fs::createUniqueDirectory("gpu-lambda", Path))
    return failure("cannot create a temporary folder: " + EC.message() +
                   "; set TMPDIR to one that is writable");
  std::ignore = sys::fs::setPermissions(Path, sys::fs::owner_all);
  return ScratchFolder(Path.str().str());
}

ScratchFolder::~ScratchFolder() {
  if (!Path.empty())
    std::ignore = sys::fs::remove_directories(Path);
}

std::string ScratchFolder::read(StringRef Name) const {
  auto Buffer = MemoryBuffer::getFile(Path + "/" + Name);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

Expected<WorkerOutput> runWorker(ArrayRef<std::string> Args,
                                 const ScratchFolder &Scratch, Limits Bounds) {
  const std::string Program = runningProgram();
  SmallVector<StringRef> Argv = {Program, worker::Flag};
  Argv.append(Args.begin(), Args.end());
  const std::string Out = Scratch.path() + "/stdout";
  const std::string Err = Scratch.path() + "/stderr";
  std::string Problem;
  const sys::ProcessInfo Child =
      sys::ExecuteNoWait(Program, Argv, std::nullopt,
                         {StringRef(), StringRef(Out), StringRef(Err)},
                         Bounds.Megabytes, &Problem);
  if (Child.Pid == sys::ProcessInfo::InvalidPid)
    return failure("cannot start the analysis: " + Problem);

  // LLVM's own time limit is an alarm, which threads cannot share.
  using Clock = std::chrono::steady_clock;
  const Clock::time_point Deadline =
      Clock::now() + std::chrono::seconds(Bounds.Seconds);
  sys::ProcessInfo Ended;
  while ((Ended = sys::Wait(Child, 0, &Problem)).Pid == 0) {
    if (Bounds.Seconds && Clock::now() > Deadline) {
      kill(Child.Pid, SIGKILL);
      sys::Wait(Child, std::nullopt);
      return make_error<TimeLimitError>("it took more than " +
                                            Twine(Bounds.Seconds) +
                                            " s; raise --time-limit",
                                        inconvertibleErrorCode());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }

  WorkerOutput Output{Ended.ReturnCode, Scratch.read("stdout"),
                      Scratch.read("stderr")};
  if (Output.Status >= 0 && Output.Status <= worker::LastStatus)
    return Output;
  if (Bounds.Megabytes &&
      (StringRef(Output.Err).contains("out of memory") ||
       StringRef(Output.Err).contains("alloc") || Output.Err.empty()))
    return failure("it needs more than " + Twine(Bounds.Megabytes) +
                   " MB of memory; raise --memory-limit");
  return failure("clang crashed (" + Problem + ")\n" + Output.Err);
}

} // namespace gpulambda
