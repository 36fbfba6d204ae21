#include "driver/cache/Inputs.h"
#include "driver/cache/Store.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpulambda {

static constexpr char Kind = 'k', Contents = 'c', Listing = 'l';

static std::string kindOf(const ErrorOr<vfs::Status> &Status) {
  if (!Status)
    return "absent";
  return Status->isDirectory() ? "folder" : "file";
}

static std::string listingOf(vfs::FileSystem &Files, const Twine &Dir) {
  std::vector<std::string> Names;
  std::error_code EC;
  for (vfs::directory_iterator I = Files.dir_begin(Dir, EC), End;
       !EC && I != End; I.increment(EC))
    Names.push_back(I->path().str());
  sort(Names);
  return digestOf(join(Names, "\n"));
}

/// Where a link leads decides which file a finding names.
static std::string digestOf(vfs::File &File, const MemoryBuffer &Text) {
  const ErrorOr<std::string> Real = File.getName();
  return digestOf(Text.getBuffer()) + digestOf(Real ? *Real : "");
}

/// Hashes the very bytes that clang gets, so that an edit cannot slip between.
class InputRecorder::RecordedFile : public vfs::File {
public:
  RecordedFile(std::unique_ptr<File> Real, std::string Path,
               InputRecorder &Recorder)
      : Real(std::move(Real)), Path(std::move(Path)), Recorder(Recorder) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool IsTerminated,
                                                   bool IsVolatile) override {
    auto Buffer = Real->getBuffer(Name, Size, IsTerminated, IsVolatile);
    Recorder.record(Contents, Path, Buffer ? digestOf(*Real, **Buffer) : "");
    return Buffer;
  }

private:
  std::unique_ptr<File> Real;
  std::string Path;
  InputRecorder &Recorder;
};

std::string InputRecorder::anchored(const Twine &Path) const {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  std::ignore = makeAbsolute(Absolute);
  return Absolute.str().str();
}

bool InputRecorder::isOfCache(StringRef Path) const {
  const StringRef Folder = sys::path::parent_path(InCache);
  return Path == Folder || isEntryOf(Folder, Path);
}

void InputRecorder::record(char Question, const std::string &Path,
                           std::string Answer) {
  if (isOfCache(Path))
    return;
  const std::scoped_lock Lock(Guard);
  auto [Entry, IsNew] = Answers.try_emplace(Question + Path, Answer);
  if (Entry->second != Answer)
    Entry->second = "changed during the parse";
}

ErrorOr<vfs::Status> InputRecorder::status(const Twine &Path) {
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  record(Kind, anchored(Path), kindOf(Status));
  return Status;
}

bool InputRecorder::exists(const Twine &Path) {
  return static_cast<bool>(status(Path));
}

ErrorOr<std::unique_ptr<vfs::File>>
InputRecorder::openFileForRead(const Twine &Path) {
  const std::string Absolute = anchored(Path);
  auto File = ProxyFileSystem::openFileForRead(Path);
  if (isOfCache(Absolute))
    return File;
  if (File) {
    record(Kind, Absolute, kindOf((*File)->status()));
    return std::unique_ptr<vfs::File>(
        std::make_unique<RecordedFile>(std::move(*File), Absolute, *this));
  }
  if (File.getError() == std::errc::no_such_file_or_directory)
    record(Kind, Absolute, kindOf(File.getError()));
  else
    record(Contents, Absolute, "");
  return File;
}

vfs::directory_iterator InputRecorder::dir_begin(const Twine &Dir,
                                                 std::error_code &EC) {
  const std::string Absolute = anchored(Dir);
  record(Listing, Absolute, listingOf(getUnderlyingFS(), Absolute));
  return ProxyFileSystem::dir_begin(Dir, EC);
}

std::string InputRecorder::inputs() const {
  const std::scoped_lock Lock(Guard);
  std::string Text;
  for (const auto &[Question, Answer] : Answers) {
    const std::string Path = Question.substr(1);
    const bool IsImplied = Question[0] == Kind && Answer == "file" &&
                           Answers.count(Contents + Path);
    if (!IsImplied)
      Text += Answer + ':' + Question + '\0';
  }
  return Text;
}

StringRef findAmongInputs(StringRef File, StringRef Inputs) {
  const std::string Real = realPath(File);
  for (const StringRef Input : split(Inputs, '\0'))
    if (StringRef Path = Input.split(':').second;
        Path.consume_front(StringRef(&Contents, 1)) && realPath(Path) == Real)
      return Path;
  return "";
}

static std::string ask(char Question, StringRef Path) {
  const IntrusiveRefCntPtr<vfs::FileSystem> Files = vfs::getRealFileSystem();
  if (Question == Listing)
    return listingOf(*Files, Path);
  const ErrorOr<vfs::Status> Status = Files->status(Path);
  if (Question == Kind)
    return kindOf(Status);
  // Reading a pipe would take its contents away, or never end.
  if (!Status || !Status->isRegularFile())
    return "";
  auto File = Files->openFileForRead(Path);
  if (!File)
    return "";
  auto Buffer = (*File)->getBuffer(Path, -1, /*RequiresNullTerminator=*/false);
  return Buffer ? digestOf(**File, **Buffer) : "";
}

std::string InputChecker::answerTo(StringRef Question) {
  std::unique_lock Lock(Guard);
  if (auto Known = Answers.find(Question); Known != Answers.end())
    return Known->second;
  Lock.unlock();
  std::string Answer = ask(Question.front(), Question.drop_front());
  Lock.lock();
  return Answers.try_emplace(Question, std::move(Answer)).first->second;
}

bool InputChecker::areUnchanged(StringRef Inputs) {
  return all_of(split(Inputs, '\0'), [&](StringRef Input) {
    const auto [Answer, Question] = Input.split(':');
    return Question.empty() || answerTo(Question) == Answer;
  });
}

std::string InputChecker::digestOfFile(StringRef Path) {
  return answerTo(Contents + Path.str());
}

} // namespace gpulambda
