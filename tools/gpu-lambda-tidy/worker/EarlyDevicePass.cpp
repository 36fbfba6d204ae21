#include "EarlyDevicePass.h"
#include "ast/DeviceParse.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gpulambda {
namespace {

/// Waits for the command's macros, which name the architecture.
class Starter : public PPCallbacks {
public:
  explicit Starter(CompilerInstance &Host) : Host(Host) {}

private:
  void FileChanged(SourceLocation, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind, FileID Left) override {
    if (Reason == ExitFile &&
        Left == Host.getPreprocessor().getPredefinesFileID())
      DeviceParse::startEarly(Host);
  }

  CompilerInstance &Host;
};

} // namespace

void startDevicePassEarly(CompilerInstance &Host) {
  if (Host.getLangOpts().CUDA)
    Host.getPreprocessor().addPPCallbacks(std::make_unique<Starter>(Host));
}

} // namespace gpulambda
