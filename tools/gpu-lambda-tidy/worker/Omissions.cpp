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

  /// \p Places are those of an error and its notes. Gives the function that
  /// has the error, if any.
  const FunctionDecl *add(ArrayRef<SourceLocation> Places, StringRef Pass,
                          StringRef Error) {
    const auto *Own = llvm::find_if(Places, [&](SourceLocation Loc) {
      return Loc.isValid() && !SM.isInSystemHeader(Loc);
    });
    if (Own == Places.end())
      return nullptr;
    const FunctionDecl *Broken = nullptr;
    SourceLocation Loc = *Own;
    std::string Subject = "this declaration";
    if (const auto Around = ByEnd.lower_bound(Loc);
        Around != ByEnd.end() && !(Loc < Around->second.first)) {
      Broken = Around->second.second;
      Loc = SM.getFileLoc(Broken->getLocation());
      Subject = "'" + displayName(*Broken) + "'";
    }
    if (Named.insert(Loc).second)
      All.emplace_back(OmissionName, Finding::Remark, "").Message = {
          (Pass + Subject + " was not fully analysed: " + Error).str(), SM,
          Loc};
    return Broken;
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

void addOmissions(const Program &P, std::vector<Finding> &Found) {
  const DevicePass &Pass = P.get<DevicePass>();
  const std::vector<DeviceParse::Error> OnDevice = Pass.errors();
  if (OnDevice.empty() && llvm::none_of(Found, isCompileError))
    return;
  OmissionList List(P);
  std::vector<const FunctionDecl *> Broken(Found.size());
  for (auto [Error, In] : llvm::zip(Found, Broken)) {
    if (!isCompileError(Error))
      continue;
    SmallVector<SourceLocation> Places = {locate(Error.Message, P.sources())};
    for (const tooling::DiagnosticMessage &Note : Error.Notes)
      Places.push_back(locate(Note, P.sources()));
    In = List.add(Places, "", Error.Message.Message);
  }
  llvm::SmallPtrSet<const FunctionDecl *, 4> BrokenOnDevice;
  for (const DeviceParse::Error &Error : OnDevice)
    BrokenOnDevice.insert(List.add(Error.Places, OfDevicePass, Error.Message));
  std::vector<Finding> Kept;
  for (auto [F, In] : llvm::zip(Found, Broken))
    // nvcc's host pass does not instantiate device code.
    if (!In || !Pass.program() || !isDeviceOnly(*In) || !In->isTemplated() ||
        BrokenOnDevice.contains(In))
      Kept.push_back(std::move(F));
  Found = std::move(Kept);
  llvm::append_range(Found, List.All);
}

} // namespace gpulambda
