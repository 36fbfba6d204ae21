#include "dialect/ConversionCache.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace gpulambda {
namespace {

void dropCache(const CXXRecordDecl &Class);

/// clang has no function for this. An explicit instantiation may name a private
/// member.
template <auto DataOf> struct Access {
  friend void dropCache(const CXXRecordDecl &Class) {
    auto &Data = (Class.*DataOf)();
    if (!Data.ComputedVisibleConversions)
      return;
    Data.ComputedVisibleConversions = false;
    Data.VisibleConversions.get(Class.getASTContext()).clear();
  }
};
template struct Access<&CXXRecordDecl::data>;

} // namespace

void forgetVisibleConversions(const CXXRecordDecl &Class) { dropCache(Class); }

} // namespace gpulambda
