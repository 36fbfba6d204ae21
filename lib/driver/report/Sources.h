// Reads the files that findings point into.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SourceMgr.h"

namespace gpulambda {

/// Both count from 1. The column counts Unicode code points.
struct Position {
  unsigned Line = 1;
  unsigned Column = 1;
};

class Sources {
public:
  /// Empty if the file cannot be read.
  llvm::StringRef text(llvm::StringRef Path);
  Position position(llvm::StringRef Path, size_t Offset);
  /// The line around \p Offset, without its end.
  llvm::StringRef line(llvm::StringRef Path, size_t Offset);

private:
  unsigned bufferOf(llvm::StringRef Path);

  llvm::SourceMgr Buffers;
  llvm::StringMap<unsigned> Ids;
};

} // namespace gpulambda
