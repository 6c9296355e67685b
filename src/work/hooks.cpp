#include "work/hooks.hpp"

#include <algorithm>
#include <array>

#include "bytecode/attributes.hpp"
#include "support/text.hpp"

namespace joulegate::work {
namespace {

using Names = std::initializer_list<std::string_view>;

struct KnownMethod {
  std::string_view owner;
  std::string_view start_of_name;
  Hook hook;
};

constexpr std::array known_methods = std::to_array<KnownMethod>({
    {"java/lang/ClassLoader", "loadClass", Hook::Loading},
    {"java/lang/ClassLoader", "defineClass", Hook::Loading},
    {"java/lang/ClassLoader", "findNative", Hook::Loading},
    {"java/lang/invoke/MethodHandleNatives", "link", Hook::Loading},
    {"java/lang/invoke/MethodHandleNatives", "findMethodHandleType", Hook::Loading},
    {"java/lang/invoke/LambdaForm", "compileToBytecode", Hook::Loading},
    {"org/springframework/test/context/cache/DefaultCacheAwareContextLoaderDelegate", "loadContextIn",
     Hook::SharedStart},
    {"io/quarkus/test/junit/QuarkusTestExtension", "doJavaStart", Hook::SharedStart},
    {"java/io/FileInputStream", "open", Hook::OpensArgument},
    {"java/io/RandomAccessFile", "open", Hook::OpensArgument},
    {"sun/nio/fs/UnixFileSystemProvider", "newByteChannel", Hook::OpensArgument},
    {"sun/nio/fs/UnixFileSystemProvider", "newFileChannel", Hook::OpensArgument},
    {"sun/nio/fs/UnixFileSystemProvider", "newAsynchronousFileChannel", Hook::OpensArgument},
    {"sun/nio/fs/UnixFileSystemProvider", "newDirectoryStream", Hook::OpensArgument},
    {"sun/nio/fs/UnixFileSystemProvider", "copy", Hook::OpensArgument},
    {"java/io/File", "list", Hook::OpensItself},
    {"java/lang/ProcessBuilder", "start", Hook::OpensItself},
    {"java/lang/Thread", "exit", Hook::EndsThread},
});

bool is_one_of(std::string_view name, Names names) { return std::ranges::find(names, name) != names.end(); }

// By the shape of JDBC's methods, as the class's supertypes are not at hand. The runner checks the object.
Hook sql_hook_of(const bytecode::Member& method) {
  const std::string_view descriptor = method.descriptor;
  const std::string_view result = descriptor.substr(descriptor.rfind(')') + 1);
  const bool takes_text = descriptor.starts_with("(Ljava/lang/String;");
  if (is_one_of(method.name, {"prepareStatement", "prepareCall"}))
    return takes_text && result.ends_with("Statement;") ? Hook::PreparesSql : Hook::None;
  const bool executes = is_one_of(method.name, {"execute", "executeQuery", "executeUpdate",
                                                "executeLargeUpdate", "executeBatch", "executeLargeBatch"}) &&
                        (takes_text || descriptor.starts_with("()")) &&
                        (is_one_of(result, {"Z", "I", "J", "[I", "[J"}) || result.ends_with("ResultSet;"));
  return executes ? Hook::ExecutesSql : Hook::None;
}

}  // namespace

Hook hook_of(const bytecode::ClassFile& file, const bytecode::Member& method, bool is_in_project) {
  if (method.name == "<clinit>") return is_in_project ? Hook::SharedStart : Hook::Loading;
  const bool is_static = method.has(bytecode::access::Static);
  for (const KnownMethod& known : known_methods) {
    if (file.name != known.owner || !method.name.starts_with(known.start_of_name)) continue;
    const bool fits = known.hook == Hook::OpensArgument ? !is_static && method.descriptor.starts_with("(L")
                                                        : known.hook == Hook::Loading || !is_static;
    if (fits) return known.hook;
  }
  return is_static || is_in_project || file.name.starts_with("java/") ? Hook::None : sql_hook_of(method);
}

bool stays_uncounted(const bytecode::ClassFile& file, const bytecode::Member& method) {
  if (!starts_with_one_of(file.name, {"java/", "jdk/", "sun/"})) return false;
  if (is_one_of(file.name, {"java/lang/Object", "java/lang/Thread"}) ||
      starts_with_one_of(file.name, {"java/lang/ref/", "java/lang/invoke/"}))
    return true;
  // The JIT puts its own code in the place of short intrinsics, at a moment that differs from run to run.
  constexpr std::size_t longest_short_code = 100;
  const bytecode::Attribute* code = method.attribute("Code");
  if (method.name == "vectorizedMismatch") return true;
  return code != nullptr && code->bytes.size() < longest_short_code &&
         std::ranges::any_of(
             bytecode::annotations(file, method),
             [](const std::string& name) { return name.ends_with("IntrinsicCandidate"); });
}

bool is_system_call(const bytecode::ClassFile& caller, const bytecode::MemberRef& callee) {
  if (callee.owner != caller.name ||
      !starts_with_one_of(caller.name, {"java/io/", "java/net/", "sun/nio/"}) ||
      !starts_with_one_of(callee.name, {"read", "write", "pread", "pwrite", "send", "receive", "transfer",
                                        "socketRead", "socketWrite", "force"}))
    return false;
  const bytecode::Member* method = caller.method(callee.name, callee.descriptor);
  return method != nullptr && method->has(bytecode::access::Native);
}

}  // namespace joulegate::work
