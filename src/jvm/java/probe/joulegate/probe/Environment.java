package joulegate.probe;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Knows which fields hold something from the environment. To read such a field counts as reading the
 * environment itself. What was read is told by the flags of {@link Guard}.
 */
public final class Environment {
  private static final char READS_OUTSIDE = '1';
  private static final char CHANGES_OUTSIDE = '2';

  private static final class Initializer {
    String className; // null if what it reads does not count
    int statement;
    int readByStatement;
    String interruptedStore;
  }

  private static final Deque<Initializer> INITIALIZERS = new ArrayDeque<>();
  private static SubjectLoader loader;
  private static boolean hasDependentFields;
  private static String storedFields;

  private Environment() {}

  static void use(SubjectLoader current) {
    loader = current;
    hasDependentFields = !current.dependentFields.isEmpty();
  }

  static synchronized void enterInitializer() {
    // One that threw has never left.
    while (INITIALIZERS.size() > Math.max(Guard.initializers, 0)) {
      INITIALIZERS.pop();
    }
    Initializer initializer = new Initializer();
    initializer.interruptedStore = (Guard.flags & Guard.STORING) != 0 ? storedFields : null;
    Guard.flags &= ~Guard.STORING;
    INITIALIZERS.push(initializer);
  }

  static synchronized void leaveInitializer() {
    Initializer initializer = INITIALIZERS.poll();
    if (initializer != null && initializer.interruptedStore != null) {
      storedFields = initializer.interruptedStore;
      Guard.flags |= Guard.STORING;
    }
  }

  public static synchronized void beginStatement(String className, int firstInstruction) {
    Initializer initializer = INITIALIZERS.peek();
    if (loader != null && initializer != null) {
      loader.initialized.add(className);
      initializer.className = className;
      initializer.statement = firstInstruction;
      initializer.readByStatement = 0;
    }
  }

  /** Until the store ends, what is read can only get into these fields, which are one a line. */
  public static void beginStore(String fields) {
    if ((Guard.flags & Guard.STORING) != 0) {
      Guard.forbid(); // the last one threw
    }
    storedFields = fields;
    Guard.flags |= Guard.STORING;
  }

  public static void endStore() {
    Guard.flags &= ~Guard.STORING;
  }

  public static void readField(String field) {
    if (!hasDependentFields) {
      return;
    }
    int slot = System.identityHashCode(field) & (loader.independentFields.length - 1);
    if (loader.independentFields[slot] != field && !readIfDependent(field)) {
      loader.independentFields[slot] = field;
    }
  }

  static void readByReflection(Field field) {
    if (hasDependentFields && field != null) {
      readIfDependent(field.getDeclaringClass().getName().replace('.', '/') + "." + field.getName());
    }
  }

  private static boolean readIfDependent(String field) {
    Integer what = loader.dependentFields.get(field);
    if (what != null) {
      read(what);
    }
    return what != null;
  }

  /** A test is stopped before it gets a setting, so that no cache can keep one for a later test. */
  static void read(int what) {
    // An initializer runs once, so another clock would not show what it took from this one.
    int lasting = Guard.initializers > 0 && (what & Guard.READ_CLOCK) != 0 ? Guard.DREW_RANDOM : 0;
    if ((Guard.flags & Guard.STORING) != 0) {
      markFields(storedFields, what | lasting);
    } else if (Guard.initializers > 0) {
      readInInitializer(what & ~(Guard.DREW_RANDOM | Guard.DREW_STEERED) | lasting);
    } else if ((what & (Guard.READ_SETTING | Guard.SAW_FILES)) != 0) {
      Guard.forbid();
    } else {
      Guard.flags |= what;
    }
  }

  private static synchronized void readInInitializer(int what) {
    Initializer initializer = INITIALIZERS.peek();
    if (initializer == null || initializer.className == null || (what & ~initializer.readByStatement) == 0) {
      return;
    }
    String description = loader.describeStatement(initializer.className, initializer.statement);
    if (description == null) {
      return;
    }
    initializer.readByStatement |= what;
    char reach = description.charAt(0);
    if ((reach == CHANGES_OUTSIDE && what != Guard.MADE_PATH)
        || (reach == READS_OUTSIDE && (what & Guard.READ_SETTING) != 0)) {
      Guard.change();
    }
    markFields(description.substring(1), what);
  }

  private static void markFields(String fields, int what) {
    if (loader == null) {
      return;
    }
    for (String field : fields.split("\n")) {
      if (!field.isEmpty()) {
        loader.dependentFields.put(field, loader.dependentFields.getOrDefault(field, 0) | what);
        Arrays.fill(loader.independentFields, null);
        hasDependentFields = true;
      }
    }
  }
}
