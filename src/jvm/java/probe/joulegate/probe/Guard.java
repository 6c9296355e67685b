package joulegate.probe;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import joulegate.common.Records;

/** Stops code that runs too long or tries something that a test must not do. */
public final class Guard {
  /** Thrown through the code under test. Catching it does not help: the flag and the empty tank stay. */
  static final class Stop extends Error {
    private static final long serialVersionUID = 1;

    Stop() {
      super("stopped by joulegate", null, false, false);
    }
  }

  static final int FORBIDDEN = 1;
  static final int READ_CLOCK = 2;
  static final int DREW_RANDOM = 4;
  static final int SAW_CHANCE_ORDER = 8;
  static final int MADE_PATH = 16;
  static final int STORING = 32;
  static final int LEADS_OUTSIDE = 64;
  static final int READ_SETTING = 128;
  static final int SAW_FILES = 256;
  static final int DREW_STEERED = 512;
  private static final int INITIALIZER_FUEL = 200_000_000;
  private static final int MOST_REFUELINGS = 32; // a field may stay null
  private static final int LARGEST_SIZE = 1 << 22;
  private static final List<String> COMMON_SUPERTYPES =
      Arrays.asList("java.lang.Object", "java.lang.Enum", "java.lang.Record", "java.lang.Number");
  /** Validation varies these. */
  private static final List<String> SEPARATORS =
      Arrays.asList("line.separator", "file.separator", "path.separator");

  static final Stop STOP = new Stop();

  static int fuel = INITIALIZER_FUEL;
  static int flags;
  static int initializers;
  /** Since the classes were loaded. */
  static int refuelings;
  private static int fuelOutside;
  /** Whether the next refusal is to note where it happened. */
  static boolean notesRefusal;
  static String refusal;

  private Guard() {}

  public static void burn() {
    if (--fuel < 0) {
      fuel = -1;
      throw STOP;
    }
  }

  public static void allocate(int size) {
    if (size > 256) {
      fuel = size > LARGEST_SIZE && initializers == 0 ? 0 : fuel - size / 32;
      burn();
    }
  }

  public static void allocate(int rows, int columns) {
    allocate((int) Math.min((long) Math.max(rows, 1) * (Math.max(columns, 1) + 32L), Integer.MAX_VALUE));
  }

  /** For an exponent or a scale, whose cost grows faster than its size. */
  public static void raise(int power) {
    allocate((int) Math.min((long) power * power, Integer.MAX_VALUE));
  }

  /** A class that fails to initialize is lost for good, so it gets fuel of its own. */
  public static void enterInitializer() {
    Environment.enterInitializer();
    if (initializers++ == 0) {
      fuelOutside = fuel;
      fuel = INITIALIZER_FUEL;
    }
  }

  public static void leaveInitializer() {
    Environment.leaveInitializer();
    if (--initializers == 0) {
      fuel = fuelOutside;
    }
  }

  /** A table that is computed on first use takes as long as an initializer, and half of one breaks later tests. */
  public static void refuelIfMissing(Object lazyValue) {
    if (lazyValue == null && fuel >= 0 && fuel < INITIALIZER_FUEL / 2 && refuelings++ < MOST_REFUELINGS) {
      fuel += INITIALIZER_FUEL;
    }
  }

  public static void forbid() {
    flags |= FORBIDDEN;
    if (notesRefusal) {
      noteRefusal();
    }
    throw STOP;
  }

  private static void noteRefusal() {
    notesRefusal = false;
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (!frame.getClassName().startsWith("joulegate.")) {
        refusal = Records.line(frame.getClassName(), frame.getMethodName(), frame.getLineNumber());
        return;
      }
    }
  }

  public static void handOver(Object executor) {
    if (executor != null && !Mock.startsNoThread(executor)) {
      forbidOutsideInitializer();
    }
  }

  public static void handOver(Object executor, Object task) {
    handOver(executor);
  }

  public static void forbidOutsideInitializer() {
    if (initializers == 0) {
      forbid();
    }
  }

  /** Also in an initializer: there may be nothing to delete here, and then the kernel sees no attempt. */
  public static void change() {
    flags |= LEADS_OUTSIDE;
    forbid();
  }

  public static void readSetting() {
    Environment.read(READ_SETTING);
  }

  public static void readProperty(Object key) {
    if (!SEPARATORS.contains(key)) {
      readSetting();
    }
  }

  public static void readProperty(Object key, Object fallback) {
    readProperty(key);
  }

  public static void readField(Object field, Object target) {
    Environment.readByReflection((Field) field);
  }

  public static void makePath() {
    Environment.read(MADE_PATH);
  }

  public static void locate(Object resource) {
    inspect(resource);
    makePath();
  }

  public static void lookAnywhere() {
    forbidOutsideInitializer();
    Environment.read(SAW_FILES);
  }

  /** Reading is harmless, and the same everywhere, inside the test's temporary folder. */
  public static void look(Object place) {
    if (place != null && !Scratch.holds(place)) {
      lookAnywhere();
    }
  }

  /** Each file system lists a folder in an order of its own. */
  public static void list(Object folder) {
    look(folder);
    String[] names = folder == null ? null : new File(folder.toString()).list();
    if (names != null && names.length > 1) {
      flags |= SAW_CHANCE_ORDER;
    }
  }

  public static void write(Object place) {
    if (place != null && !Scratch.holds(place)) {
      change();
    }
  }

  /** Whether the JDK's internals can be opened depends on its version and its flags. */
  public static void open(Object target, boolean isWanted) {
    if (!isWanted || !(target instanceof Member)) {
      return;
    }
    Class<?> owner = ((Member) target).getDeclaringClass();
    boolean isPublic = Modifier.isPublic(((Member) target).getModifiers() & owner.getModifiers());
    if (owner.getName().startsWith("java.") && !isPublic) {
      forbidOutsideInitializer();
    }
  }

  /** The members of the JDK's classes change with its version. Common supertypes cannot be avoided. */
  public static void inspect(Object classOrResource) {
    if (classOrResource instanceof Class) {
      Class<?> type = (Class<?>) classOrResource;
      while (type != null && !type.getName().startsWith("java.")) {
        type = type.getSuperclass();
      }
      if (type != null && !type.isInterface() && !COMMON_SUPERTYPES.contains(type.getName())) {
        forbidOutsideInitializer();
      }
    } else if (classOrResource instanceof String && ((String) classOrResource).startsWith("java/")) {
      forbidOutsideInitializer();
    }
  }

  /** A class's methods come in an order that changes with the JDK, and with what it has loaded. */
  public static void listMethods(Object type) {
    inspect(type);
    listMethodsInLibrary(type);
  }

  public static void listMethodsInLibrary(Object type) {
    // The JDK's collection interfaces gain methods too.
    boolean grows = type instanceof Class && ((Class<?>) type).getName().startsWith("java.util.");
    flags |= initializers > 0 ? 0 : grows ? DREW_RANDOM : SAW_CHANCE_ORDER;
  }

  /** Two or three items keep a chance order in every JVM of validation too often to leave this to it. */
  public static void traverse(Object items) {
    if (initializers == 0 && HashOrder.isByChance(items)) {
      flags |= SAW_CHANCE_ORDER;
    }
  }

  public static void traverse(Object items, Object target) {
    traverse(items);
  }

  public static void readClock() {
    Environment.read(READ_CLOCK);
  }

  /** What a well-known library takes from the clock while it starts is a seed or a statistic. */
  public static void readClockInLibrary() {
    if (initializers == 0) {
      readClock();
    }
  }

  public static void drawSteered() {
    Environment.read(DREW_STEERED);
  }

  public static void drawRandom() {
    Environment.read(DREW_RANDOM);
  }
}
