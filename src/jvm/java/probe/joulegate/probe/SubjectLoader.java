package joulegate.probe;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSource;
import java.security.cert.Certificate;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Loads the code under test as the generator has rewritten it. A new loader has fresh static state. */
final class SubjectLoader extends URLClassLoader {
  /** What each field has from the environment, by its class's internal name, a dot and its own name. */
  final Map<String, Integer> dependentFields = new ConcurrentHashMap<>();

  /** Some names that it lacks. A look-up runs code of the JDK, which the search for costs would count as work. */
  final String[] independentFields = new String[4096];

  final Set<String> initialized = ConcurrentHashMap.newKeySet();
  private volatile long classes;

  /** Code under test may fill the heap, and its loader can be collected only once the next one is made. */
  private byte[] roomForSuccessor;

  SubjectLoader(String classPath, long classes) throws MalformedURLException {
    super(urls(classPath), ClassLoader.getSystemClassLoader().getParent());
    this.classes = classes;
    Guard.refuelings = 0;
    claimThread();
  }

  void claimThread() {
    Thread.currentThread().setContextClassLoader(this);
    Environment.use(this);
  }

  private static URL[] urls(String classPath) throws MalformedURLException {
    String[] entries = classPath.split("\n");
    URL[] urls = new URL[entries.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = new File(entries[i]).toURI().toURL();
    }
    return urls;
  }

  /** Null if there is no such class. */
  private static native byte[] rewritten(long classes, String name);

  private static native String statement(long classes, String className, int first, String initialized);

  /** What a statement of a static initializer may do. Null in any thread but the test's. */
  String describeStatement(String className, int first) {
    return classes == 0 ? null : statement(classes, className, first, String.join("\n", initialized));
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.startsWith("joulegate.probe.")) {
      return Class.forName(name);
    }
    byte[] bytes = classes == 0 ? null : rewritten(classes, name);
    if (bytes == null) {
      throw new ClassNotFoundException(name);
    }
    int dot = name.lastIndexOf('.');
    try {
      definePackage(name.substring(0, Math.max(dot, 0)), null, null, null, null, null, null, null);
    } catch (IllegalArgumentException alreadyDefined) {
      // Another class of the package came first.
    }
    return defineClass(name, bytes, 0, bytes.length, new CodeSource(getURLs()[0], (Certificate[]) null));
  }

  Class<?> find(String name, boolean initialize) throws ClassNotFoundException {
    if (initialize && roomForSuccessor == null) {
      roomForSuccessor = new byte[256 << 10];
    }
    return Class.forName(name, initialize, this);
  }

  /** The JDK may keep an object of this loader and call it later, when the generator's side is gone. */
  void retire() throws IOException {
    roomForSuccessor = null;
    classes = 0;
    close();
  }

  static void silence() {
    PrintStream nowhere =
        new PrintStream(
            new OutputStream() {
              @Override
              public void write(int value) {}

              @Override
              public void write(byte[] bytes, int offset, int length) {}
            });
    System.setOut(nowhere);
    System.setErr(nowhere);
    System.setIn(
        new InputStream() {
          @Override
          public int read() {
            Guard.forbid();
            return -1;
          }
        });
  }

  /** The innermost cause, which is what tells why a class cannot be loaded. */
  static String describe(Throwable problem) {
    for (int depth = 0; depth < 10 && problem.getCause() != null; depth++) {
      problem = problem.getCause();
    }
    return problem == Guard.STOP
        ? "its static initializer runs too long, or does something that a test must not"
        : problem.toString();
  }
}
