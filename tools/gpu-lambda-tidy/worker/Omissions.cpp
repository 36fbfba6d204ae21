#include "Omissions.h"
#include "analysis/DevicePass.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"

namespace gpulambda {
namespace {

class OmissionList {
public:
  explicit OmissionList(const Program &P) : SM(P.sources()) {
    for (const FunctionDecl *F : P.functions())
      if (&writtenForm(*F) == F && &outermostFunction(*F) == F &&
          !F->isImplicit()) {
        const CharSourceRange Text = SM.getExpansionRange(F->getSourceRange());
        ByEnd.try_emplace(Text.getEnd(), Text.getBegin(), F);
      }
  }

  /// \p Places are those of an error and its notes.
  void add(ArrayRef<SourceLocation> Places, StringRef Pass, StringRef Error) {
    const auto *Own = llvm::find_if(Places, [&](SourceLocation Loc) {
      return Loc.isValid() && !SM.isInSystemHeader(Loc);
    });
    if (Own == Places.end())
      return;
    SourceLocation Loc = *Own;
    std::string Subject = "this declaration";
    if (const auto Around = ByEnd.lower_bound(Loc);
        Around != ByEnd.end() && !(Loc < Around->second.first)) {
      Loc = SM.getFileLoc(Around->second.second->getLocation());
      Subject = "'" + displayName(*Around->second.second) + "'";
    }
    if (Named.insert(Loc).second)
      All.emplace_back(OmissionName, Finding::Remark, "").Message = {
          (Pass + Subject + " was not fully analysed: " + Error).str(), SM,
          Loc};
  }

  std::vector<Finding> All;

private:
  const SourceManager &SM;
  std::map<SourceLocation, std::pair<SourceLocation, const FunctionDecl *>>
      ByEnd;
  llvm::DenseSet<SourceLocation> Named;
};

SourceLocation locate(const tooling::DiagnosticMessage &Message,
                      const SourceManager &SM) {
  const OptionalFileEntryRef Entry =
      SM.getFileManager().getOptionalFileRef(Message.FilePath);
  const FileID File = Entry ? SM.translateFile(*Entry) : FileID();
  return File.isValid() ? SM.getComposedLoc(File, Message.FileOffset)
                        : SourceLocation();
}

} // namespace

std::vector<Finding> omissionsIn(const Program &P, ArrayRef<Finding> Found) {
  const std::vector<DeviceParse::Error> OnDevice = P.get<DevicePass>().errors();
  if (OnDevice.empty() && llvm::none_of(Found, isCompileError))
    return {};
  OmissionList List(P);
  for (const Finding &Error : llvm::make_filter_range(Found, isCompileError)) {
    SmallVector<SourceLocation> Places = {locate(Error.Message, P.sources())};
    for (const tooling::DiagnosticMessage &Note : Error.Notes)
      Places.push_back(locate(Note, P.sources()));
    List.add(Places, "", Error.Message.Message);
  }
  for (const DeviceParse::Error &Error : OnDevice)
    List.add(Error.Places, OfDevicePass, Error.Message);
  return std::move(List.All);
}

} // namespace gpulambda
