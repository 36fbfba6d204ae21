// Lets a worker read other texts in the place of some files.
#pragma once

#include "llvm/Support/VirtualFileSystem.h"

namespace gpulambda {

/// Has the overlay in \p Folder show \p Text for \p File, under all its names.
llvm::Error addToOverlay(llvm::StringRef Folder, llvm::StringRef File,
                         llvm::StringRef Text);

class Overlay : public llvm::vfs::ProxyFileSystem {
public:
  /// \p Folder is read when a file is; empty for none.
  Overlay(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Real,
          const std::string &Folder)
      : ProxyFileSystem(std::move(Real)), Folder(Folder) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

private:
  /// Null if the overlay has none for that file.
  std::unique_ptr<llvm::MemoryBuffer>
  textFor(const llvm::ErrorOr<llvm::vfs::Status> &File) const;

  const std::string &Folder;
};

} // namespace gpulambda
