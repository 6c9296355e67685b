#include "generator/costs/reproducer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "generator/costs/pattern_writer.hpp"
#include "generator/goals/mock_class.hpp"
#include "generator/junit/helpers.hpp"
#include "javasource/literals.hpp"
#include "model/call.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

// The runner's Calls.java calls nanosOfOneCall.
constexpr std::string_view frame = R"java({mark} Run it with the classes of each side:
//   javac -cp CLASSES -d . {name}.java && java -cp .:CLASSES {full_name} [SIZE...]
{header}
@SuppressWarnings({{"deprecation", "rawtypes", "removal", "unchecked"}})
public final class {name} {{
  private static final int SIZE = {size};
  /** How often the call can be made on one preparation, with the same work. */
  private static final int ROUNDS = {rounds};

  /** Makes the inputs of size n, and returns the call. */
  static java.util.concurrent.Callable<Object> prepare(int n, java.io.File tempDir) throws Throwable {{
{preparation}    return () -> {{
{call}      return null;
    }};
  }}

  public static double nanosOfOneCall(int n, java.io.File tempDir) throws Throwable {{
    long nanos = 0;
    long calls = 0;
    for (long end = System.nanoTime() + 20_000_000; calls == 0 || System.nanoTime() < end; calls += ROUNDS) {{
      java.util.concurrent.Callable<Object> call = prepare(n, tempDir);
      long start = System.nanoTime();
      for (int round = 0; round < ROUNDS; round++) {{
        call.call();
      }}
      nanos += System.nanoTime() - start;
    }}
    return (double) nanos / calls;
  }}

  public static void main(String[] sizes) throws Throwable {{
    java.io.File tempDir = {folder};
    for (String size : sizes.length > 0 ? sizes : new String[] {{String.valueOf(SIZE)}}) {{
      double best = Double.MAX_VALUE;
      for (long end = System.nanoTime() + 2_000_000_000L; System.nanoTime() < end; ) {{
        best = Math.min(best, nanosOfOneCall(Integer.parseInt(size), tempDir));
      }}
      System.out.printf(java.util.Locale.ROOT, "size %s: %.2f microseconds%n", size, best / 1000);
    }}
  }}
{helpers}}}
)java";

constexpr std::string_view keep_methods = R"java(
static Object keptObject;
static double keptNumber;

/** So that the JIT cannot drop a call. */
private static void keep(Object value) { keptObject = value; }
private static void keep(double value) { keptNumber += value; }
private static void keep(boolean value) { keptNumber += value ? 1 : 0; })java";

constexpr std::string_view repeated_method = R"java(
private static String repeated(String text, int times) {
  return String.join("", java.util.Collections.nCopies(times, text));
})java";

constexpr std::string_view numbered_method = R"java(
private static String numbered(String before, String after, int times) {
  StringBuilder text = new StringBuilder();
  for (int i = 0; i < times; i++) {
    text.append(before).append(i).append(after);
  }
  return text.toString();
})java";

// It answers as Mock.java does, and keeps no record.
constexpr std::string_view quick_fake = R"java(
static final class Fake {
  static final Object FIRST_ARGUMENT = new Object();
  /** Each has a fake, the start of a method's name and parameters, the next answer and the later ones. */
  static final java.util.List<Object[]> STUBS = new java.util.ArrayList<>();
  private static final java.util.Map<Object, String[]> SIGNATURES = new java.util.IdentityHashMap<>();

  static <T> T of(Class<T> type) throws Exception {
    IF_A_CLASS
    Class<?>[] types = {type};
    return type.cast(java.lang.reflect.Proxy.newProxyInstance(Fake.class.getClassLoader(), types, (fake, method, given) -> {
      String[] parts = SIGNATURES.computeIfAbsent(method, key -> (method.getName() + java.lang.invoke.MethodType
          .methodType(method.getReturnType(), method.getParameterTypes()).toMethodDescriptorString()).split("(?<=\\))"));
      return call(fake, parts[0], parts[1], given);
    }));
  }

  static void answer(Object fake, String method, Object value) { answer(fake, method, value, value); }

  static void answer(Object fake, String method, Object first, Object later) {
    STUBS.add(0, new Object[] {fake, method, first, later});
  }

  static Object call(Object fake, String method, String result, Object[] given) throws Throwable {
    for (Object[] stub : STUBS) {
      if (stub[0] == fake && method.startsWith((String) stub[1])) {
        Object value = stub[2];
        stub[2] = stub[3];
        if (value instanceof Throwable) {
          throw (Throwable) value;
        }
        return value == FIRST_ARGUMENT ? given[0] : value;
      }
    }
    switch (result) {
      case "Z": case "Ljava/lang/Boolean;": return method.startsWith("equals(") && fake == given[0];
      case "C": return '\0';
      case "B": return (byte) 0;
      case "S": return (short) 0;
      case "I": case "Ljava/lang/Integer;": return method.equals("hashCode()") ? System.identityHashCode(fake) : 0;
      case "J": case "Ljava/lang/Long;": return 0L;
      case "F": return 0f;
      case "D": case "Ljava/lang/Double;": return 0.0;
      case "Ljava/time/Duration;": return java.time.Duration.ZERO;
      case "Ljava/util/Optional;": return java.util.Optional.empty();
      case "Ljava/util/stream/Stream;": return java.util.stream.Stream.empty();
      case "Ljava/util/Set;": return new java.util.HashSet<>();
      case "Ljava/util/Map;": case "Ljava/util/HashMap;": return new java.util.HashMap<>();
      case "Ljava/lang/Iterable;": case "Ljava/util/Collection;": case "Ljava/util/List;": case "Ljava/util/ArrayList;":
        return new java.util.ArrayList<>();
      default: return method.equals("toString()") ? "fake" : null;
    }
  }
})java";

constexpr std::string_view subclass_maker = R"java(
private static final java.util.Map<Class<?>, java.lang.reflect.Constructor<?>> MAKERS = new java.util.HashMap<>();

/** An object of a subclass whose methods ask Fake, made without a constructor. The text is its class file. */
private static Object subclassObject(Class<?> type, String text) throws Exception {
  if (!MAKERS.containsKey(type)) {
    byte[] bytes = text.getBytes("ISO-8859-1");
    Object lookup = java.lang.invoke.MethodHandles.lookup();
    Object subclass;
    try {
      subclass = lookup.getClass().getMethod("defineClass", byte[].class).invoke(lookup, bytes);
    } catch (NoSuchMethodException onJava8) {
      java.lang.reflect.Method define =
          ClassLoader.class.getDeclaredMethod("defineClass", String.class, byte[].class, int.class, int.class);
      define.setAccessible(true);
      subclass = define.invoke(Fake.class.getClassLoader(), null, bytes, 0, bytes.length);
    }
    Object factory = Class.forName("sun.reflect.ReflectionFactory").getMethod("getReflectionFactory").invoke(null);
    MAKERS.put(type, (java.lang.reflect.Constructor<?>) factory.getClass()
        .getMethod("newConstructorForSerialization", Class.class, java.lang.reflect.Constructor.class)
        .invoke(factory, subclass, Object.class.getConstructor()));
  }
  return MAKERS.get(type).newInstance();
})java";

std::string indented(const std::vector<std::string>& lines, int depth) {
  const std::string margin(depth, ' ');
  std::string text;
  for (const std::string& line : lines) text += margin + replace_all(line, "\n", "\n" + margin) + "\n";
  return replace_all(text, margin + "\n", "\n");
}

// A proxy can stand in only for an interface.
std::vector<std::string> fakes_for(const Test& test, const std::string& class_name,
                                   bytecode::ClassPath& classes) {
  std::set<std::string> mocked;
  std::vector<std::string> cases;
  for (const Statement& statement : test) {
    const bytecode::ClassFile* file = statement.is_mock() ? classes.try_find(statement.type->name) : nullptr;
    if (file == nullptr || !mocked.insert(file->name).second || file->has(bytecode::access::Interface))
      continue;
    Items bytes;
    for (const unsigned char byte :
         mock_class(classes, *file, fmt::format("{}Fake{}", class_name, cases.size()),
                    {class_name + "$Fake", "call"}))
      bytes.push_back(byte);
    cases.push_back(
        fmt::format("if (type.getName().equals(\"{}\")) return type.cast(subclassObject(type, {}));\n    ",
                    javasource::ascii_name(bytecode::dotted(file->name)), javasource::string_literal(bytes)));
  }
  if (mocked.empty()) return {};
  std::vector<std::string> members{replace_all(quick_fake, "IF_A_CLASS\n    ", join(cases, ""))};
  if (!cases.empty()) members.emplace_back(subclass_maker);
  return members;
}

bool may_throw_anything(const Statement& statement) {
  return statement.is_call() && statement.operation->uses_member() &&
         std::ranges::count(
             bytecode::class_list(*statement.operation->owner, *statement.operation->member, "Exceptions"),
             "java/lang/Throwable") > 0;
}

}  // namespace

std::string write_reproducer(const Pattern& pattern, const std::string& class_name, int size, int rounds,
                             Operations& operations) {
  TypeNames names(operations, "java/lang/Object");
  PatternCode code = write_pattern(pattern, operations, names, Reader::Compiler);
  std::vector<std::string> helpers = fakes_for(pattern.test, class_name, operations.types().classes());
  if (!helpers.empty()) code.preparation.insert(code.preparation.begin(), "Fake.STUBS.clear();");
  if (std::ranges::any_of(pattern.test, may_throw_anything)) {
    code.call = {"try {\n" + indented(code.call, 2) +
                 "} catch (Throwable ignored) {\n  throw new IllegalStateException(ignored);\n}"};
  }
  const std::string preparation = indented(code.preparation, 4);
  const std::string call = indented(code.call, 6);
  const auto uses = [&](std::string_view name) {
    return (preparation + call).find(name) != std::string::npos;
  };
  for (const auto& [name, text] : {std::pair("inject(", "\n" + std::string(inject_method)),
                                   std::pair("numbered(", std::string(numbered_method)),
                                   std::pair("repeated(", std::string(repeated_method)),
                                   std::pair("keep(", std::string(keep_methods))}) {
    if (uses(name)) helpers.insert(helpers.begin(), text);
  }
  const std::string full_name = javasource::ascii_name(bytecode::dotted(class_name));
  const std::size_t dot = full_name.rfind('.');
  std::string header =
      dot == std::string::npos ? "" : fmt::format("package {};\n\n", full_name.substr(0, dot));
  for (const std::string& name : names.imports()) header += fmt::format("import {};\n", name);
  return fmt::format(
      fmt::runtime(frame), fmt::arg("mark", reproducer_mark), fmt::arg("name", full_name.substr(dot + 1)),
      fmt::arg("full_name", full_name), fmt::arg("header", header), fmt::arg("size", size),
      fmt::arg("rounds", rounds), fmt::arg("preparation", preparation), fmt::arg("call", call),
      fmt::arg("helpers", indented(helpers, 2)),
      fmt::arg("folder",
               uses(folder_field) ? "java.nio.file.Files.createTempDirectory(\"call\").toFile()" : "null"));
}

}  // namespace joulegate::generator
