// The descriptions that a project names in its configuration.
#pragma once

#include "descriptions/Description.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace gpulambda {

inline constexpr llvm::StringLiteral DescriptionsOption =
    "gpu-lambda.Descriptions";

/// Reads the files in \p List, which is the option's value for \p Source.
llvm::Expected<std::vector<Description>>
readDescriptions(llvm::StringRef List, llvm::StringRef Source,
                 llvm::vfs::FileSystem &Files);

/// \p Configuration, with the files that it names made absolute from \p Folder.
std::string withAbsoluteDescriptions(llvm::StringRef Configuration,
                                     llvm::StringRef Folder);

/// The items of an option that has ";" between them.
std::vector<llvm::StringRef> itemsOf(llvm::StringRef List);

} // namespace gpulambda
