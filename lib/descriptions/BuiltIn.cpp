#include "descriptions/Description.h"
#include <deque>

using namespace llvm;

namespace gpulambda {
namespace {

struct BuiltIn {
  BuiltIn() {
    // The build makes it from the YAML files in this folder.
    static constexpr std::pair<StringRef, StringRef> Files[] = {
#include "descriptions/BuiltIn.inc"
    };
    for (const auto &[Name, Text] : Files) {
      const Description &Read = Owned.emplace_back(
          cantFail(parseDescription({Text, Name}, /*IsBuiltIn=*/true)));
      All.push_back(&Read);
      for (const std::string &Namespace : Read.Namespaces)
        if (Read.IsForGpu)
          ByNamespace[Namespace] = &Read;
    }
  }

  std::deque<Description> Owned;
  std::vector<const Description *> All;
  StringMap<const Description *> ByNamespace;
};

const BuiltIn &builtIn() {
  // Never destroyed: an editor's threads may outlive main().
  static const BuiltIn &Once = *new BuiltIn;
  return Once;
}

} // namespace

ArrayRef<const Description *> builtInDescriptions() { return builtIn().All; }

const Description *builtInFor(StringRef Namespace) {
  return builtIn().ByNamespace.lookup(Namespace);
}

} // namespace gpulambda
