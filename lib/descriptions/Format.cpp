// Reads a description from YAML.
#include "descriptions/Description.h"
#include "support/Encoding.h"
#include "support/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace gpulambda;

namespace {

constexpr unsigned FormatVersion = 1;

struct Version {};
struct Name {
  std::string Text;
};
struct Meaning {
  std::string Text;
};
struct Annotations {
  Description &Into;
};

bool isBuiltIn(const yaml::IO &IO) {
  return static_cast<const Description *>(IO.getContext())->IsBuiltIn;
}

/// Empty if there is none.
StringRef flawOfName(StringRef Text) {
  const StringRef Scope = Text.split("operator").first;
  return !Text.empty() && all_of(Scope,
                                 [](char C) {
                                   return isAlnum(C) ||
                                          StringRef("_:*").contains(C) ||
                                          !isASCII(C);
                                 })
             ? ""
             : "expected a name such as 'a::b', without template arguments or "
               "parameters";
}

std::vector<std::string> readNames(yaml::IO &IO, const char *Key);

void mapNames(yaml::IO &IO, const char *Key, NameSet &Into) {
  for (const std::string &Text : readNames(IO, Key))
    Into.add(Text);
}

/// \p Key has names with commas between them.
template <class T>
void mapEntry(yaml::IO &IO, StringRef Key,
              function_ref<void(StringRef, const T &)> Add) {
  const std::string Text = Key.str();
  // LLVM 19 takes no StringRef.
  const char *Whole = Text.c_str();
  T Value{};
  IO.mapRequired(Whole, Value);
  for (const StringRef Part : split(Key, ',')) {
    Add(Part.trim(), Value);
    void *Saved = nullptr;
    bool IsAbsent = false;
    // Entering the key gives the error its line.
    if (const StringRef Flaw = flawOfName(Part.trim());
        !Flaw.empty() && IO.preflightKey(Whole, true, false, IsAbsent, Saved)) {
      IO.setError(Flaw);
      IO.postflightKey(Saved);
    }
  }
}

/// Gives an enum its words, and an error that lists them.
template <class T> class Words {
public:
  Words(StringRef Text, T &Value) : Text(Text), Value(Value) {}

  Words &is(StringRef Word, T Meant, bool IsAllowed = true) {
    if (IsAllowed && Word == Text) {
      Value = Meant;
      IsFound = true;
    }
    return *this;
  }
  StringRef orElse(StringRef Error) const { return IsFound ? "" : Error; }

private:
  StringRef Text;
  T &Value;
  bool IsFound = false;
};

/// Descriptions are never written.
template <class T> struct ReadOnly {
  static void output(const T &, void *, raw_ostream &) {}
  static yaml::QuotingType mustQuote(StringRef) {
    return yaml::QuotingType::None;
  }
};

} // namespace

LLVM_YAML_IS_SEQUENCE_VECTOR(Name)
LLVM_YAML_IS_SEQUENCE_VECTOR(Meaning)

namespace llvm::yaml {

template <> struct ScalarTraits<Version> : ReadOnly<Version> {
  static StringRef input(StringRef Text, void *, Version &) {
    return Text == utostr(FormatVersion)
               ? ""
               : "this gpu-lambda reads only version 1 of the format";
  }
};

template <> struct ScalarTraits<Name> : ReadOnly<Name> {
  static StringRef input(StringRef Text, void *, Name &Value) {
    Value.Text = Text;
    return flawOfName(Text);
  }
};

template <> struct ScalarTraits<Meaning> : ReadOnly<Meaning> {
  static StringRef input(StringRef Text, void *Context, Meaning &Value) {
    Value.Text = Text == "other" ? "-" : Text;
    return static_cast<Description *>(Context)->IsBuiltIn ||
                   is_contained({"result", "pointer", "to", "from", "value",
                                 "bytes", "count", "kind", "stream", "other"},
                                Text)
               ? ""
               : "expected result, pointer, to, from, value, bytes, count, "
                 "kind, stream or other";
  }
};

template <> struct ScalarTraits<MemorySpace> : ReadOnly<MemorySpace> {
  static StringRef input(StringRef Text, void *, MemorySpace &Value) {
    return Words(Text, Value)
        .is("host", MemorySpace::Host)
        .is("device", MemorySpace::Device)
        .is("managed", MemorySpace::Managed)
        .is("unknown", MemorySpace::Unknown)
        .orElse("expected host, device, managed or unknown");
  }
};

template <> struct ScalarTraits<Allocator> : ReadOnly<Allocator> {
  static StringRef input(StringRef Text, void *, Allocator &Value) {
    return Words(Text, Value)
        .is("host", Allocator::Host)
        .is("runtime", Allocator::Cuda)
        .is("pinned", Allocator::Pinned)
        .is("array", Allocator::CudaArray)
        .is("sycl", Allocator::Sycl)
        .orElse("expected host, runtime, pinned, array or sycl");
  }
};

template <> struct ScalarTraits<Direction> : ReadOnly<Direction> {
  static StringRef input(StringRef Text, void *, Direction &Value) {
    return Words(Text, Value)
        .is("host-to-device", Direction::HostToDevice)
        .is("device-to-host", Direction::DeviceToHost)
        .is("device-to-device", Direction::DeviceToDevice)
        .orElse("expected host-to-device, device-to-host or device-to-device");
  }
};

template <> struct ScalarTraits<Mutability> : ReadOnly<Mutability> {
  static StringRef input(StringRef Text, void *, Mutability &Value) {
    return Words(Text, Value)
        .is("const", Mutability::Const)
        .is("mutable", Mutability::Mutable)
        .orElse("expected const or mutable");
  }
};

template <> struct ScalarTraits<Handle> : ReadOnly<Handle> {
  static StringRef input(StringRef Text, void *, Handle &Value) {
    return Words(Text, Value)
        .is("container", Handle::Container)
        .is("map", Handle::Map)
        .is("owner", Handle::Owner)
        .is("pointer", Handle::Pointer)
        .is("proxy", Handle::Proxy)
        .is("inline", Handle::Inline)
        .is("optional", Handle::Optional)
        .orElse("expected a kind of handle");
  }
};

template <> struct ScalarTraits<Effect> : ReadOnly<Effect> {
  static StringRef input(StringRef Text, void *Context, Effect &Value) {
    const bool IsBuiltIn = static_cast<Description *>(Context)->IsBuiltIn;
    return Words(Text, Value)
        .is("allocate", Effect::Returns)
        .is("lend", Effect::Lends)
        .is("free", Effect::Frees)
        .is("copy", Effect::Transfers)
        .is("wait", Effect::Waits)
        .is("nothing", Effect::Keeps)
        .is("access", Effect::None, IsBuiltIn)
        .is("copy-in-place", Effect::Copies, IsBuiltIn)
        .is("reset", Effect::Resets, IsBuiltIn)
        .is("record", Effect::Records, IsBuiltIn)
        .is("time", Effect::Times, IsBuiltIn)
        .is("join-streams", Effect::JoinsStreams, IsBuiltIn)
        .is("bind-texture", Effect::BindsTexture, IsBuiltIn)
        .is("launch", Effect::Launches, IsBuiltIn)
        .is("run-graph", Effect::RunsGraph, IsBuiltIn)
        .is("locate-symbol", Effect::GivesSymbol, IsBuiltIn)
        .is("register", Effect::Registers, IsBuiltIn)
        .is("unregister", Effect::Unregisters, IsBuiltIn)
        .is("inspect", Effect::Inspects, IsBuiltIn)
        .is("read-input", Effect::ReadsInput, IsBuiltIn)
        .is("exchange", Effect::Exchanges, IsBuiltIn)
        .is("compute", Effect::Computes, IsBuiltIn)
        .is("describe", Effect::Describes, IsBuiltIn)
        .is("anything", Effect::Writes, IsBuiltIn)
        .orElse("expected allocate, lend, free, copy, wait or nothing");
  }
};

template <> struct MappingTraits<FunctionDescription> {
  static void mapping(IO &IO, FunctionDescription &F) {
    IO.mapRequired("does", F.Does);
    IO.mapOptional("memory", F.Space);
    IO.mapOptional("allocator", F.Family);
    IO.mapOptional("direction", F.Way);
    IO.mapOptional("asynchronous", F.IsAsynchronous);
    if (isBuiltIn(IO))
      IO.mapOptional("dereferences", F.Touched);
    std::vector<Meaning> Meanings;
    IO.mapOptional("parameters", Meanings);
    F.Parameters = join(map_range(Meanings, std::mem_fn(&Meaning::Text)), " ");
    const auto Has = [&](StringRef Word) {
      return any_of(Meanings, [&](const Meaning &M) {
        return StringRef(M.Text).split('-').first == Word;
      });
    };
    if (F.Does == Effect::Returns && Has("result")) {
      F.Does = Effect::Stores;
      F.Touched = Meanings.front().Text == "result";
    }
    if (F.Does == Effect::Transfers &&
        !(Has("to") && (Has("from") || Has("value"))))
      IO.setError("a copy needs the parameters 'to', and 'from' or 'value'");
  }
};

template <class T> struct CustomMappingTraits<NameMap<T>> {
  static void inputOne(IO &IO, StringRef Key, NameMap<T> &Map) {
    mapEntry<T>(IO, Key,
                [&](StringRef Text, const T &Value) { Map.add(Text, Value); });
  }
  static void output(IO &, NameMap<T> &) {}
};

template <> struct CustomMappingTraits<StringMap<Handle>> {
  static void inputOne(IO &IO, StringRef Key, StringMap<Handle> &Map) {
    mapEntry<Handle>(
        IO, Key, [&](StringRef Text, const Handle &Kind) { Map[Text] = Kind; });
  }
  static void output(IO &, StringMap<Handle> &) {}
};

template <> struct MappingTraits<Annotations> {
  static void mapping(IO &IO, Annotations &A) {
    const auto Read = [&](const char *Key, const AnnotationMacro &Like) {
      for (const std::string &Text : readNames(IO, Key))
        A.Into.Macros.emplace_back(Like).Name = Text;
    };
    Read("host-device", {});
    Read("device", {"", /*Host=*/false});
    Read("host", {"", /*Host=*/true, /*Device=*/false});
    Read("lambda", {"", true, true, /*StartsLambda=*/true});
    mapNames(IO, "host-branch", A.Into.HostBranchMacros);
    mapNames(IO, "inline-kernel", A.Into.InlineKernelMacros);
    IO.mapOptional("complete", A.Into.AnnotatesItself);
    IO.mapOptional("inferred", A.Into.InfersDeviceCode);
  }
};

template <> struct MappingTraits<Description> {
  static void mapping(IO &IO, Description &D) {
    Version Stated;
    IO.mapRequired("version", Stated);
    IO.mapOptional("name", D.Name);
    Name Namespace;
    IO.mapOptional("namespace", Namespace);
    if (!Namespace.Text.empty())
      D.Namespaces = {StringRef(Namespace.Text).ltrim(':').str()};
    Annotations Macros{D};
    IO.mapOptional("annotations", Macros);
    mapNames(IO, "launchers", D.Launchers);
    mapNames(IO, "serial-launchers", D.SerialLaunchers);
    mapNames(IO, "immediate-callers", D.ImmediateCallers);
    mapNames(IO, "gpu-tests", D.GpuTests);
    IO.mapOptional("callables", D.Callables);
    IO.mapOptional("asynchronous-launches", D.LaunchesAsynchronously);
    mapNames(IO, "device-parameters", D.DeviceParameters);
    mapNames(IO, "storage-parameters", D.StorageParameters);
    IO.mapOptional("reduction-advice", D.ReductionAdvice);
    IO.mapOptional("containers", D.Containers);
    mapNames(IO, "views", D.Views);
    mapNames(IO, "host-only-types", D.HostOnlyTypes);
    mapNames(IO, "host-only-functions", D.HostOnlyFunctions);
    mapNames(IO, "device-variable-types", D.DeviceVariableTypes);
    IO.mapOptional("functions", D.Functions);
    if (!D.IsBuiltIn)
      return;
    append_range(D.Namespaces, readNames(IO, "same-namespaces"));
    IO.mapOptional("headers", D.Headers);
    IO.mapOptional("landmarks", D.Landmarks);
    IO.mapOptional("for-gpu", D.IsForGpu);
    IO.mapOptional("shares-namespace", D.SharesNamespace);
    IO.mapOptional("has-dependents", D.HasDependents);
    mapNames(IO, "asynchronous-launchers", D.AsynchronousLaunchers);
    mapNames(IO, "input-parameters", D.InputParameters);
    mapNames(IO, "dimension-parameters", D.DimensionParameters);
    mapNames(IO, "output-factors", D.OutputFactors);
    mapNames(IO, "opaque-types", D.OpaqueTypes);
    mapNames(IO, "opaque-memory", D.OpaqueMemory);
    mapNames(IO, "number-types", D.NumberTypes);
    mapNames(IO, "host-namespaces", D.HostNamespaces);
    IO.mapOptional("handles", D.Handles);
    mapNames(IO, "shared-owners", D.SharedOwners);
    mapNames(IO, "algorithms", D.Algorithms);
    mapNames(IO, "reading-algorithms", D.ReadingAlgorithms);
    mapNames(IO, "mapping-algorithms", D.MappingAlgorithms);
    mapNames(IO, "pairing-algorithms", D.PairingAlgorithms);
    mapNames(IO, "writing-algorithms", D.WritingAlgorithms);
    mapNames(IO, "unwrapping-algorithms", D.UnwrappingAlgorithms);
  }
};

} // namespace llvm::yaml

namespace {

std::vector<std::string> readNames(yaml::IO &IO, const char *Key) {
  std::vector<Name> Given;
  IO.mapOptional(Key, Given);
  const auto Texts = map_range(Given, std::mem_fn(&Name::Text));
  return {Texts.begin(), Texts.end()};
}

} // namespace

Expected<Description> gpulambda::parseDescription(MemoryBufferRef File,
                                                  bool IsBuiltIn) {
  // LLVM's reader stops at a byte that is not UTF-8, even in a comment.
  const StringRef Bytes = File.getBuffer();
  const std::string Text = asUtf8(Bytes);
  Description Result;
  Result.IsBuiltIn = IsBuiltIn;
  std::string Problem;
  yaml::Input Reader(
      Text, &Result,
      [](const SMDiagnostic &Found, void *Into) {
        if (auto &First = *static_cast<std::string *>(Into); First.empty())
          First = (Twine(Found.getLineNo()) + ": " + Found.getMessage()).str();
      },
      &Problem);
  if (Reader.setCurrentDocument()) {
    yaml::EmptyContext None;
    yaml::yamlize(Reader, Result, true, None);
    if (Problem.empty() && Reader.nextDocument())
      Problem = "1: a file holds one description, and this has a second '---'";
  } else if (Problem.empty()) {
    Problem = "1: missing required key 'version'";
  }
  if (!Problem.empty())
    return failure(File.getBufferIdentifier() + ":" + Problem);
  return Result;
}
