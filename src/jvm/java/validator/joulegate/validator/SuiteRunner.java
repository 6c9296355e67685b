package joulegate.validator;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSource;
import java.security.cert.Certificate;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import joulegate.common.Folders;
import joulegate.common.Records;

/** Runs single methods of compiled suites on the unchanged classes. JUnit's engine would add only its cost. */
final class SuiteRunner extends URLClassLoader {
  private static final Pattern TEST_LIBRARY =
      Pattern.compile("(org\\.(junit|mockito|objenesis|assertj|opentest4j)|net\\.bytebuddy)\\..*");

  private final Map<String, byte[]> suites = new HashMap<>();
  private final long job;

  SuiteRunner(String[] classPath, byte[] classes, long job) throws IOException {
    super(new URL[0], ClassLoader.getSystemClassLoader().getParent());
    this.job = job;
    for (String entry : classPath) {
      addURL(new File(entry).toURI().toURL());
    }
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(classes));
    while (in.available() > 0) {
      String name = in.readUTF();
      suites.put(name, new byte[in.readInt()]);
      in.readFully(suites.get(name));
    }
    Thread.currentThread().setContextClassLoader(this);
  }

  /** Null if the class needs no change. */
  private static native byte[] rewritten(long job, byte[] bytes);

  /** Null unless it is a class that stands for one of a logging library. */
  private static native byte[] silent(long job, String name);

  /** Mockito's usual mock maker attaches an agent, which the sandbox refuses. */
  @Override
  public Enumeration<URL> findResources(String name) throws IOException {
    URL own = SuiteRunner.class.getResource("/META-INF/joulegate/" + name);
    return own != null ? Collections.enumeration(Collections.singleton(own)) : super.findResources(name);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.equals(Windows.class.getName())) {
      return Windows.class;
    }
    if (TEST_LIBRARY.matcher(name).matches() && !suites.containsKey(name)) {
      return super.findClass(name);
    }
    byte[] bytes = name.startsWith("joulegate.silent.") ? silent(job, name) : suites.get(name);
    bytes = bytes == null ? read(name) : bytes;
    byte[] rewritten = rewritten(job, bytes);
    bytes = rewritten == null ? bytes : rewritten;
    // All alike, as a signed or sealed package must have its classes from one source.
    return defineClass(name, bytes, 0, bytes.length, new CodeSource(getURLs()[0], (Certificate[]) null));
  }

  private byte[] read(String name) throws ClassNotFoundException {
    URL place = findResource(name.replace('.', '/') + ".class");
    if (place == null) {
      throw new ClassNotFoundException(name);
    }
    try (InputStream in = place.openStream()) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] buffer = new byte[8192];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        bytes.write(buffer, 0, count);
      }
      return bytes.toByteArray();
    } catch (IOException problem) {
      throw new ClassNotFoundException(name, problem);
    }
  }

  /** Empty if the test passes; else a record of the line in the suite where it failed, or 0, and the failure. */
  String run(String suite, String test) {
    try {
      Class<?> type = loadClass(suite);
      Constructor<?> constructor = type.getDeclaredConstructor();
      Method method = type.getDeclaredMethod(test);
      constructor.setAccessible(true);
      method.setAccessible(true);
      Object instance = withFolder(constructor.newInstance());
      try {
        invokeMarked(instance, "BeforeEach", "Before");
        method.invoke(instance);
      } finally {
        invokeMarked(instance, "AfterEach", "After");
      }
      return "";
    } catch (InvocationTargetException failure) {
      return Records.line(lineOf(failure.getCause(), suite, test), failure.getCause().getClass().getName());
    } catch (ReflectiveOperationException | LinkageError | SecurityException problem) {
      return Records.line(0, problem);
    }
  }

  private static void invokeMarked(Object suite, String... marks) throws ReflectiveOperationException {
    for (Method method : suite.getClass().getDeclaredMethods()) {
      for (Annotation annotation : method.getAnnotations()) {
        if (Arrays.asList(marks).contains(annotation.annotationType().getSimpleName()) && method.getParameterCount() == 0) {
          method.setAccessible(true);
          method.invoke(suite);
        }
      }
    }
  }

  /** The worker's temporary folder plays JUnit's, as nothing may be created elsewhere. */
  private static Object withFolder(Object suite) throws ReflectiveOperationException {
    for (Field field : suite.getClass().getDeclaredFields()) {
      if (!field.getName().equals("tempDir")) {
        continue;
      }
      field.setAccessible(true);
      File folder = Folders.TEMPORARY;
      Folders.empty(folder);
      if (field.getType() == File.class) {
        field.set(suite, folder);
      } else if (field.getType().getName().equals("org.junit.rules.TemporaryFolder")) {
        Field root = field.getType().getDeclaredField("folder");
        root.setAccessible(true);
        root.set(field.get(suite), folder);
      }
    }
    return suite;
  }

  private static int lineOf(Throwable failure, String suite, String test) {
    for (StackTraceElement frame : failure.getStackTrace()) {
      if (frame.getClassName().equals(suite) && frame.getMethodName().equals(test)) {
        return frame.getLineNumber();
      }
    }
    return 0;
  }
}
