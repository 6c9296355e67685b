package java.lang;

/**
 * What rewritten classes count and call. It is patched into the JDK, in the one package that every class loader
 * and module sees. It has no static initializer, as the JVM's very first classes use it.
 *
 * <p>Threads that count at the same moment may lose counts: an atomic add would cost more than the code it counts.
 */
public abstract class JoulegateCounters {
  public static long libraryBytecodes;
  public static long mainBytecodes;
  public static long testBytecodes;
  public static long systemCalls;

  /** By the number of a project's method: bit 0 if it ran in a test, and bit 1 if in a shared start. */
  public static byte[] reached;

  public static byte mark;
  public static JoulegateCounters listener;

  protected JoulegateCounters() {}

  protected abstract void onEnter(boolean isProjects);

  protected abstract void onLeave();

  protected abstract void onFailedLoading();

  protected abstract void onOpen(Object file);

  protected abstract void onThreadEnd();

  protected abstract void onPrepare(String sql);

  protected abstract void onPrepared(Object statement);

  protected abstract void onExecute(Object statement, String sql);

  protected abstract void onExecuted();

  public static void reach(int method) {
    if ((reached[method] & mark) == 0) {
      reached[method] |= mark;
    }
  }

  public static void copy(int length) {
    if (length > 0) {
      libraryBytecodes += length >> 2;
    }
  }

  public static void enterLoading() {
    if (listener != null) {
      listener.onEnter(false);
    }
  }

  public static void enterStart() {
    if (listener != null) {
      listener.onEnter(true);
    }
  }

  public static void leave() {
    if (listener != null) {
      listener.onLeave();
    }
  }

  public static void failLoading() {
    if (listener != null) {
      listener.onFailedLoading();
    }
  }

  public static void open(Object file) {
    if (listener != null) {
      listener.onOpen(file);
    }
  }

  public static void endThread() {
    if (listener != null) {
      listener.onThreadEnd();
    }
  }

  public static void prepare(String sql) {
    if (listener != null) {
      listener.onPrepare(sql);
    }
  }

  public static void prepared(Object statement) {
    if (listener != null) {
      listener.onPrepared(statement);
    }
  }

  public static void execute(Object statement, String sql) {
    if (listener != null) {
      listener.onExecute(statement, sql);
    }
  }

  public static void executed() {
    if (listener != null) {
      listener.onExecuted();
    }
  }
}
