#include "generator/goals/guards.hpp"

#include <array>

namespace joulegate::generator {
namespace {

struct Rule {
  Guard guard;
  std::string_view owner;       // a trailing slash or star makes it a prefix
  std::string_view methods;     // between spaces; empty for all
  std::string_view descriptor;  // a prefix
};

constexpr Guard forbid{"forbid"}, outside{"forbidOutsideInitializer"}, clock{"readClock"},
    random{"drawRandom"}, allocate{"allocate", "(I)V", 1}, raise{"raise", "(I)V", 1},
    look{"look", "(Ljava/lang/Object;)V", 1},
    look_with_options{"look", "(Ljava/lang/Object;Ljava/lang/Object;)V", 2},
    inspect{"inspect", "(Ljava/lang/Object;)V", 1}, open{"open", "(Ljava/lang/Object;Z)V", 2},
    list_methods{"listMethods", "(Ljava/lang/Object;)V", 1}, traverse{"traverse", "(Ljava/lang/Object;)V", 1},
    traverse_into{"traverse", "(Ljava/lang/Object;Ljava/lang/Object;)V", 2};

constexpr std::string_view walks = " iterator stream toArray keySet values entrySet ";

constexpr std::array rules = std::to_array<Rule>({
    {forbid, "java/lang/System", " exit setSecurityManager setIn setOut setErr console "},
    {forbid, "java/lang/Runtime", " exit halt exec "},
    {forbid, "java/lang/ProcessBuilder", " start startPipeline "},
    {outside, "java/lang/System", " setProperty setProperties clearProperty getenv gc load loadLibrary "},
    {outside, "java/lang/Runtime", " addShutdownHook removeShutdownHook gc load loadLibrary "},
    {outside, "java/util/Locale", " setDefault "},
    {outside, "java/util/TimeZone", " setDefault "},
    {outside, "java/security/Security", " addProvider insertProviderAt removeProvider setProperty "},
    {outside, "java/lang/Thread",
     " start sleep join interrupt setContextClassLoader setDefaultUncaughtExceptionHandler "
     "startVirtualThread "},
    {outside, "java/lang/Object", " wait "},
    {outside, "java/util/Timer", ""},
    {outside, "java/util/concurrent/TimeUnit", " sleep timedWait timedJoin "},
    {outside, "java/util/concurrent/locks/LockSupport", " park parkNanos parkUntil "},
    {outside, "java/util/concurrent/*",
     " execute submit invokeAll invokeAny schedule scheduleAtFixedRate scheduleWithFixedDelay supplyAsync "
     "runAsync "
     "await awaitNanos awaitUninterruptibly awaitTermination fork "},
    {outside, "java/util/prefs/", ""},
    {open, "java/lang/reflect/", " setAccessible ", "(Z)"},
    {inspect, "java/lang/Class", " getDeclaredFields getDeclaredConstructors getFields getConstructors "},
    {list_methods, "java/lang/Class", " getDeclaredMethods getMethods "},
    {inspect, "java/lang/ClassLoader", " getResource getResourceAsStream getSystemResourceAsStream "},
    {look, "java/io/File",
     " exists isFile isDirectory canRead list listFiles getAbsolutePath getAbsoluteFile getCanonicalPath "
     "getCanonicalFile toURI ",
     "()"},
    {look, "java/io/FileInputStream", " <init> ", "(Ljava/io/File;)"},
    {look, "java/io/FileReader", " <init> ", "(Ljava/io/File;)"},
    {look, "java/nio/file/Path", " toAbsolutePath toUri "},
    {look, "java/nio/file/Files", " readAllBytes readAllLines readString lines newBufferedReader isReadable ",
     "(Ljava/nio/file/Path;)"},
    {look_with_options, "java/nio/file/Files", " exists notExists isDirectory isRegularFile "},
    {look_with_options, "java/nio/file/Files", " readAllLines readString lines newBufferedReader "},
    {outside, "java/io/File",
     " exists isFile isDirectory isHidden canRead canWrite canExecute length lastModified list listFiles "
     "listRoots "
     "delete deleteOnExit mkdir mkdirs createNewFile createTempFile renameTo getAbsolutePath getAbsoluteFile "
     "getCanonicalPath getCanonicalFile toURI toURL setReadable setWritable setExecutable setReadOnly "
     "setLastModified getFreeSpace getTotalSpace getUsableSpace "},
    {outside, "java/io/FileInputStream", " <init> "},
    {outside, "java/io/FileReader", " <init> "},
    {outside, "java/io/FileOutputStream", " <init> "},
    {outside, "java/io/FileWriter", " <init> "},
    {outside, "java/io/RandomAccessFile", " <init> "},
    {outside, "java/util/zip/ZipFile", " <init> "},
    {outside, "java/util/jar/JarFile", " <init> "},
    {outside, "java/util/Scanner", " <init> ", "(Ljava/io/File;"},
    {outside, "javax/imageio/ImageIO", " read ", "(Ljava/io/File;"},
    {outside, "java/nio/file/Files", ""},
    {outside, "java/nio/file/Path", " toAbsolutePath toRealPath toUri register "},
    {outside, "java/nio/channels/", " open "},
    {outside, "java/net/URL", " openConnection openStream getContent "},
    {outside, "java/net/InetAddress",
     " getByName getAllByName getLocalHost getCanonicalHostName isReachable "},
    {outside, "java/net/InetSocketAddress", " <init> ", "(Ljava/lang/String;"},
    {outside, "java/net/NetworkInterface", ""},
    {outside, "java/net/*", " connect bind accept send sendAsync setDefault setURLStreamHandlerFactory "},
    {outside, "java/net/Socket", " <init> "},
    {outside, "java/net/ServerSocket", " <init> "},
    {outside, "java/net/DatagramSocket", " <init> "},
    {outside, "javax/naming/InitialContext", ""},
    {outside, "sun/misc/Unsafe", " allocateMemory freeMemory setMemory putAddress park "},
    {clock, "java/lang/System", " currentTimeMillis nanoTime "},
    {clock, "java/util/Date", " <init> ", "()"},
    {clock, "java/util/Calendar", " getInstance "},
    {clock, "java/util/GregorianCalendar", " <init> ", "()"},
    {clock, "java/time/", " now systemUTC systemDefaultZone "},
    {random, "java/lang/Math", " random "},
    {random, "java/lang/System", " getProperty getProperties identityHashCode "},
    {random, "java/lang/Runtime", " version availableProcessors freeMemory maxMemory totalMemory "},
    {random, "java/lang/management/", ""},
    {random, "java/lang/ThreadGroup", ""},
    {random, "java/lang/Thread",
     " activeCount enumerate getAllStackTraces getStackTrace getThreadGroup getId threadId getName "
     "getPriority "},
    {random, "java/util/Random",
     " nextInt nextLong nextDouble nextFloat nextBoolean nextBytes nextGaussian "},
    {random, "java/util/UUID", " randomUUID "},
    {random, "java/util/Collections", " shuffle "},
    {random, "java/util/concurrent/ThreadLocalRandom", ""},
    {random, "java/security/SecureRandom", ""},
    {traverse, "java/util/Collection", walks, "()"},
    {traverse, "java/util/Set", walks, "()"},
    {traverse, "java/util/HashSet", walks, "()"},
    {traverse, "java/util/Map", walks, "()"},
    {traverse, "java/util/HashMap", walks, "()"},
    {traverse_into, "java/util/Collection", " toArray forEach "},
    {traverse_into, "java/util/Set", " toArray forEach "},
    {traverse_into, "java/util/HashSet", " toArray forEach "},
    {traverse_into, "java/util/Map", " forEach "},
    {traverse, "java/util/ArrayList", " <init> addAll ", "(Ljava/util/Collection;)"},
    {traverse, "java/util/List", " addAll copyOf ", "(Ljava/util/Collection;)"},
    {raise, "java/math/", " pow shiftLeft setScale movePointLeft movePointRight scaleByPowerOfTen ", "(I)"},
    {allocate, "java/", " <init> allocate allocateDirect ensureCapacity setLength repeat ", "(I)"},
    {allocate, "java/util/Arrays", " copyOf copyOfRange "},
    {allocate, "java/lang/reflect/Array", " newInstance "},
});

bool has_word(std::string_view words, std::string_view word) {
  for (std::size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    if (words[at - 1] == ' ' && words[at + word.size()] == ' ') return true;
  }
  return false;
}

// Only the classes of paths themselves take one without looking at the disk.
bool opens_its_argument(const bytecode::MemberRef& callee) {
  const std::string_view parameters = callee.descriptor.substr(0, callee.descriptor.find(')'));
  const bool takes_path = parameters.find("Ljava/io/File;") != std::string_view::npos ||
                          parameters.find("Ljava/nio/file/Path;") != std::string_view::npos;
  return takes_path && callee.owner != "java/io/File" && !callee.owner.starts_with("java/nio/file/Path") &&
         !callee.owner.ends_with("Filter");
}

bool is_value_class(std::string_view owner) {
  return owner == "java/lang/Integer" || owner == "java/math/BigDecimal" || owner == "java/awt/Color" ||
         owner.starts_with("java/util/concurrent/atomic/") || owner == "java/text/ParsePosition" ||
         owner.ends_with("Exception") || owner.ends_with("Error");
}

}  // namespace

Guard guard_for(const bytecode::MemberRef& callee) {
  if (callee.name.empty() || callee.name.front() == ' ') return {};
  for (const Rule& rule : rules) {
    const bool is_prefix = rule.owner.ends_with('/') || rule.owner.ends_with('*');
    const std::string_view prefix = rule.owner.substr(0, rule.owner.rfind('/') + 1);
    if (is_prefix ? !callee.owner.starts_with(prefix) : callee.owner != rule.owner) continue;
    if (!rule.methods.empty() && !has_word(rule.methods, callee.name)) continue;
    if (!callee.descriptor.starts_with(rule.descriptor)) continue;
    const bool takes_size = rule.guard == allocate || rule.guard == raise;
    if (takes_size && (callee.descriptor.find("I)") == std::string_view::npos ||
                       callee.descriptor.find("[I)") != std::string_view::npos)) {
      continue;
    }
    if (rule.guard != allocate || !is_value_class(callee.owner)) return rule.guard;
  }
  return opens_its_argument(callee) ? outside : Guard{};
}

}  // namespace joulegate::generator
