#include "generator/goals/guards.hpp"

#include <array>

#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {
namespace {

struct Rule {
  Guard guard;
  std::string_view owner;       // a trailing slash or star makes it a prefix
  std::string_view methods;     // between spaces; empty for all
  std::string_view descriptor;  // a prefix
};

constexpr std::string_view one_object = "(Ljava/lang/Object;)V",
                           two_objects = "(Ljava/lang/Object;Ljava/lang/Object;)V";

constexpr Guard source(std::string_view name, std::string_view descriptor = "()V", int operands = 0,
                       Reach reach = Reach::None) {
  return {name, descriptor, operands, reach, true};
}

constexpr Guard forbid{"forbid"},
    outside = forbid_outside_initializer, allocate{"allocate", "(I)V", 1}, raise{"raise", "(I)V", 1},
    inspect{"inspect", one_object, 1}, open{"open", "(Ljava/lang/Object;Z)V", 2},
    list_methods{"listMethods", one_object, 1}, traverse{"traverse", one_object, 1},
    traverse_into{"traverse", two_objects, 2}, read_field{"readField", two_objects, 2};
// A direct executor, or a mock of one, starts no thread.
constexpr Guard to_executor{"handOver", one_object, 1}, task_to_executor{"handOver", two_objects, 2};
constexpr Guard change{"change", "()V", 0, Reach::Changes}, connect{outside.name, "()V", 0, Reach::Changes},
    resolve{outside.name, "()V", 0, Reach::Reads};
constexpr Guard clock = source("readClock"), random = source("drawRandom"), steered = draw_steered,
                path = source("makePath"), locate = source("locate", one_object, 1),
                property = source("readProperty", one_object, 1),
                property_or_default = source("readProperty", two_objects, 2);
// These are allowed in the test's temporary folder.
constexpr Guard look = source("look", one_object, Guard::each_place),
                read = source("look", one_object, Guard::each_place, Reach::Reads),
                list = source("list", one_object, Guard::each_place),
                walk = source("list", one_object, Guard::each_place, Reach::Reads),
                write{"write", one_object, Guard::each_place, Reach::Changes};
constexpr Guard look_anywhere = source("lookAnywhere"),
                read_anywhere = source("lookAnywhere", "()V", 0, Reach::Reads),
                read_or_write = source("lookAnywhere", "()V", 0, Reach::Changes);

constexpr std::string_view from_file = "(Ljava/io/File;";
constexpr std::string_view walks = " iterator stream toArray keySet values entrySet ";

constexpr std::array rules = std::to_array<Rule>({
    {forbid, "java/lang/System", " setSecurityManager setIn setOut setErr console "},
    {change, "java/lang/System", " exit "},
    {change, "java/lang/Runtime", " exit halt exec "},
    {change, "java/lang/ProcessBuilder", " start startPipeline "},
    {change, "java/lang/ProcessHandle", " destroy destroyForcibly "},
    {change, "java/awt/Desktop", " browse edit mail open print moveToTrash "},
    {property, "java/lang/System", " getProperty ", "(Ljava/lang/String;)"},
    {property_or_default, "java/lang/System", " getProperty "},
    {read_setting, "java/lang/System", " getenv getProperties inheritedChannel mapLibraryName "},
    {read_setting, "java/lang/Boolean", " getBoolean "},
    {read_setting, "java/lang/Integer", " getInteger "},
    {read_setting, "java/lang/Long", " getLong "},
    {read_setting, "java/lang/Runtime", " version availableProcessors freeMemory maxMemory totalMemory "},
    {read_setting, "java/lang/ProcessBuilder", " environment "},
    {read_setting, "java/lang/ProcessHandle", ""},
    {read_setting, "java/lang/management/", ""},
    {read_setting, "java/util/concurrent/ForkJoinPool", " getCommonPoolParallelism getParallelism "},
    {read_setting, "java/net/InetAddress", " getLocalHost "},
    {read_setting, "java/net/NetworkInterface", ""},
    {read_setting, "java/net/ProxySelector", " select "},
    {read_setting, "java/nio/file/FileSystem",
     " getRootDirectories getFileStores supportedFileAttributeViews "},
    {read_setting, "java/awt/GraphicsEnvironment", ""},
    {read_setting, "java/awt/Desktop", ""},
    {read_field, "java/lang/reflect/Field",
     " get getBoolean getByte getChar getShort getInt getLong getFloat getDouble "},
    {path, "java/io/File", " <init> "},
    {path, "java/nio/file/Paths", " get "},
    {path, "java/nio/file/Path", " of relativize "},
    {path, "java/nio/file/FileSystem", " getPath "},
    {path, "java/lang/Class", " getResource getProtectionDomain "},
    {outside, "java/lang/System", " setProperty setProperties clearProperty gc load loadLibrary "},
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
    {to_executor, "java/util/concurrent/CompletableFuture", " supplyAsync ",
     "(Ljava/util/function/Supplier;L"},
    {to_executor, "java/util/concurrent/CompletableFuture", " runAsync ", "(Ljava/lang/Runnable;L"},
    {task_to_executor, "java/util/concurrent/*", " execute submit ", "(Ljava/lang/Runnable;)"},
    {task_to_executor, "java/util/concurrent/*", " submit ", "(Ljava/util/concurrent/Callable;)"},
    {outside, "java/util/concurrent/*",
     " execute submit invokeAll invokeAny schedule scheduleAtFixedRate scheduleWithFixedDelay supplyAsync "
     "runAsync "
     "await awaitNanos awaitUninterruptibly awaitTermination fork "},
    {read_or_write, "java/util/prefs/", ""},
    {open, "java/lang/reflect/", " setAccessible ", "(Z)"},
    {inspect, "java/lang/Class", " getDeclaredFields getDeclaredConstructors getFields getConstructors "},
    {list_methods, "java/lang/Class", " getDeclaredMethods getMethods "},
    {path, "java/lang/ClassLoader", " getResources getSystemResource getSystemResources "},
    {locate, "java/lang/ClassLoader", " getResource "},
    {inspect, "java/lang/ClassLoader", " getResourceAsStream getSystemResourceAsStream "},
    {look, "java/io/File",
     " exists isFile isDirectory canRead length getAbsolutePath getAbsoluteFile getCanonicalPath "
     "getCanonicalFile toURI "},
    {list, "java/io/File", " list listFiles "},
    {write, "java/io/File", " delete mkdir mkdirs createNewFile renameTo "},
    {read, "java/io/FileInputStream", " <init> ", from_file},
    {read, "java/io/FileReader", " <init> ", from_file},
    {write, "java/io/FileOutputStream", " <init> ", from_file},
    {write, "java/io/FileWriter", " <init> ", from_file},
    {write, "java/io/PrintWriter", " <init> ", from_file},
    {write, "java/io/PrintStream", " <init> ", from_file},
    {write, "java/util/Formatter", " <init> ", from_file},
    {look, "java/nio/file/Path", " toAbsolutePath toUri "},
    {look, "java/nio/file/Files", " exists notExists isDirectory isRegularFile isReadable size "},
    {read, "java/nio/file/Files",
     " readAllBytes readAllLines readString lines newBufferedReader newInputStream mismatch "},
    {walk, "java/nio/file/Files", " list newDirectoryStream "},
    {write, "java/nio/file/Files",
     " write writeString newBufferedWriter newOutputStream createFile createDirectory createDirectories "
     "delete deleteIfExists copy move "},
    {look_anywhere, "java/io/File",
     " isHidden canWrite canExecute lastModified listRoots toURL getFreeSpace getTotalSpace getUsableSpace "},
    {change, "java/io/File",
     " deleteOnExit createTempFile setReadable setWritable setExecutable setReadOnly setLastModified "},
    {read_anywhere, "java/io/FileInputStream", " <init> "},
    {read_anywhere, "java/io/FileReader", " <init> "},
    {change, "java/io/FileOutputStream", " <init> "},
    {change, "java/io/FileWriter", " <init> "},
    {change, "java/io/PrintWriter", " <init> ", "(Ljava/lang/String;"},
    {change, "java/io/PrintStream", " <init> ", "(Ljava/lang/String;"},
    {change, "java/util/Formatter", " <init> ", "(Ljava/lang/String;"},
    {change, "java/util/logging/FileHandler", " <init> "},
    {change, "java/util/logging/SocketHandler", " <init> "},
    {change, "javax/imageio/ImageIO", " write ",
     "(Ljava/awt/image/RenderedImage;Ljava/lang/String;Ljava/io/File;"},
    {read_or_write, "java/io/RandomAccessFile", " <init> "},
    {read_anywhere, "java/util/zip/ZipFile", " <init> "},
    {read_anywhere, "java/util/jar/JarFile", " <init> "},
    {look_anywhere, "java/nio/file/Files",
     " isWritable isExecutable isHidden isSymbolicLink isSameFile getLastModifiedTime getFileStore "
     "getAttribute getOwner getPosixFilePermissions readAttributes readSymbolicLink "},
    {read_anywhere, "java/nio/file/Files", " walk walkFileTree find probeContentType "},
    {read_or_write, "java/nio/file/Files", " newByteChannel "},
    {change, "java/nio/file/Files", ""},
    {look_anywhere, "java/nio/file/Path", " toRealPath register "},
    {read_or_write, "java/nio/channels/", " open "},
    {resolve, "java/net/URL", " openConnection openStream getContent "},
    {resolve, "java/net/InetAddress", " getByName getAllByName getCanonicalHostName isReachable "},
    {resolve, "java/net/InetSocketAddress", " <init> ", "(Ljava/lang/String;"},
    {outside, "java/net/*", " setDefault setURLStreamHandlerFactory "},
    {connect, "java/net/*", " connect bind accept send sendAsync buildAsync "},
    {connect, "java/net/Socket", " <init> "},
    {connect, "java/net/ServerSocket", " <init> "},
    {connect, "java/net/DatagramSocket", " <init> "},
    {connect, "java/net/MulticastSocket", " <init> "},
    {connect, "javax/net/", " createSocket createServerSocket "},
    {connect, "java/rmi/", " lookup bind rebind createRegistry exportObject "},
    {connect, "java/sql/DriverManager", " getConnection "},
    {connect, "com/sun/net/httpserver/", " create "},
    {connect, "javax/naming/InitialContext", ""},
    {outside, "sun/misc/Unsafe", " allocateMemory freeMemory setMemory putAddress park "},
    {clock, "java/lang/System", " currentTimeMillis nanoTime "},
    {clock, "java/util/Date", " <init> ", "()"},
    {clock, "java/util/Calendar", " getInstance "},
    {clock, "java/util/GregorianCalendar", " <init> ", "()"},
    {clock, "java/util/GregorianCalendar", " <init> ", "(Ljava/util/"},
    {clock, "java/time/",
     " now dateNow system systemUTC systemDefaultZone tickMillis tickSeconds tickMinutes "},
    {{}, "java/util/concurrent/ThreadLocalRandom", " current "},
    {{}, "java/security/SecureRandom", " <init> "},
    {steered, "java/security/SecureRandom", " nextBytes "},
    {random, "java/lang/System", " identityHashCode "},
    {random, "java/lang/ThreadGroup", ""},
    {random, "java/lang/Thread",
     " activeCount enumerate getAllStackTraces getStackTrace getThreadGroup getId threadId getName "
     "getPriority "},
    {random, "java/util/Random",
     " nextInt nextLong nextDouble nextFloat nextBoolean nextBytes nextGaussian "},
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

bool may_refuse(const Guard& guard) {
  return has_word(
      " forbid forbidOutsideInitializer change handOver readSetting readProperty look list write "
      "lookAnywhere "
      "open inspect ",
      guard.name);
}

bool is_steered_draw(const bytecode::MemberRef& callee) {
  if (callee.owner == "java/lang/Math" || callee.owner == "java/util/UUID")
    return has_word(" random randomUUID ", callee.name);
  return has_word(" java/util/Random java/security/SecureRandom java/util/concurrent/ThreadLocalRandom ",
                  callee.owner) &&
         has_word(" nextInt nextLong nextDouble nextFloat nextBoolean ", callee.name) &&
         (callee.descriptor.starts_with("()") || callee.name == "nextInt");
}

Guard guard_for(const bytecode::MemberRef& callee) {
  if (is_steered_draw(callee)) return steered;
  for (const Rule& rule : rules) {
    const bool is_prefix = rule.owner.ends_with('/') || rule.owner.ends_with('*');
    if (is_prefix ? !callee.owner.starts_with(rule.owner.substr(0, rule.owner.rfind('/') + 1))
                  : callee.owner != rule.owner)
      continue;
    if (!rule.methods.empty() && !has_word(rule.methods, callee.name)) continue;
    if (!callee.descriptor.starts_with(rule.descriptor)) continue;
    const bool takes_size = rule.guard == allocate || rule.guard == raise;
    if (takes_size && (callee.descriptor.find("I)") == std::string_view::npos ||
                       callee.descriptor.find("[I)") != std::string_view::npos)) {
      continue;
    }
    if (rule.guard != allocate || !is_value_class(callee.owner)) return rule.guard;
  }
  return opens_its_argument(callee) ? read : Guard{};
}

Guard guard_for(bytecode::ClassPath& classes, bytecode::MemberRef callee) {
  // Looking up every callee would read every class, so only one that may be inherited from these is.
  for (const char* parent : {"java/io/File", "java/lang/Thread", "java/lang/Object", "java/util/Random"}) {
    if (callee.name == "<init>" || guard_for({parent, callee.name, callee.descriptor}).name.empty()) continue;
    if (const bytecode::ClassFile* owner = classes.declaring_class(callee)) callee.owner = owner->name;
  }
  return is_jdk_name(callee.owner) || callee.owner.starts_with("com/sun/net/") ? guard_for(callee) : Guard{};
}

Guard without_operands(const Guard& guard) {
  if (guard.name == look.name || guard.name == list.name) return look_anywhere;
  if (guard == change || guard == write || guard.name == to_executor.name) return outside;
  if (guard == steered) return random;
  if (guard.name == property.name) return read_setting;
  return guard.operands == 0 ? guard : Guard{};
}

}  // namespace joulegate::generator
