#pragma once

namespace clang {
class CXXRecordDecl;
} // namespace clang

namespace gpulambda {

/// In CUDA mode clang resolves overloads while a class is still being defined,
/// to find where its implicit members run. It may then cache the conversion
/// operators of a derived class before they are all declared, as for
/// nlohmann::json. This drops that list.
void forgetVisibleConversions(const clang::CXXRecordDecl &Class);

} // namespace gpulambda
