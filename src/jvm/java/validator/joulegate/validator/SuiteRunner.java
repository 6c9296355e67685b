package joulegate.validator;

import java.io.File;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import joulegate.common.Folders;
import joulegate.common.Records;

/** Runs single methods of compiled suites on the unchanged classes. JUnit's engine would add only its cost. */
final class SuiteRunner {
  private final ClassLoader loader;

  SuiteRunner(String[] classPath, byte[] compiled, long worker, boolean hasPlainMocks) throws IOException {
    loader = new SuiteLoader(classPath, compiled, new Classes(worker), hasPlainMocks);
    Thread.currentThread().setContextClassLoader(loader);
  }

  /** Empty if the test passes; else a record of the line in the suite where it failed, or 0, and the failure. */
  String run(String suite, String test) {
    try {
      Class<?> type = loader.loadClass(suite);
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
