package joulegate.runner;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Has the parent put counters into each class as it is loaded: see class_exchange.hpp. So the class path, with its
 * resources and signatures, stays the project's own.
 */
public final class Rewriting implements ClassFileTransformer {
  private static final String[] LEFT_ALONE = {
    "joulegate/", "org/jacoco/agent/", "java/lang/invoke/", "jdk/internal/reflect/", "sun/reflect/", "sun/instrument/"
  };

  /** Null unless the JVM was started for counting. */
  static Instrumentation instrumentation;

  // A buffer would ask the pipe how much it holds, which the sandbox refuses.
  private final DataInputStream answers = new DataInputStream(new FileInputStream("/proc/self/fd/5"));
  private final DataOutputStream requests =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream("/proc/self/fd/6"), 1 << 16));
  private final Set<String> projectClasses = ConcurrentHashMap.newKeySet();
  private volatile int methodCount;
  private boolean isInExchange;

  Rewriting() throws IOException {
    // Whatever an exchange needs must be loaded before the first class asks for one.
    exchange("", new byte[0]);
    projectClasses.add("");
  }

  /** It does no more, as a JVM that a test starts with the same options has no such parent. */
  public static void premain(String options, Instrumentation given) {
    instrumentation = given;
  }

  /** Of the project's methods that have a number so far. */
  int methodCount() {
    return methodCount;
  }

  boolean isInProject(String className) {
    return projectClasses.contains(className);
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> former, ProtectionDomain domain, byte[] bytes) {
    JoulegateCounters.enterLoading();
    try {
      return name == null || isLeftAlone(name) ? null : exchange(name, bytes);
    } catch (IOException parentIsGone) {
      return null;
    } finally {
      JoulegateCounters.leave();
    }
  }

  private static boolean isLeftAlone(String name) {
    for (String prefix : LEFT_ALONE) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private synchronized byte[] exchange(String name, byte[] bytes) throws IOException {
    if (isInExchange) {
      // The next answer would be another class's.
      System.err.println("an error broke off the exchange of a class");
      Runtime.getRuntime().halt(1);
    }
    isInExchange = true;
    requests.writeUTF(name);
    requests.writeInt(bytes.length);
    requests.write(bytes);
    requests.flush();
    ByteBuffer header = ByteBuffer.allocate(1 + 2 * Integer.BYTES);
    answers.readFully(header.array());
    if (header.get() != 0) {
      projectClasses.add(name.replace('/', '.'));
    }
    methodCount = header.getInt();
    byte[] rewritten = new byte[header.getInt()];
    answers.readFully(rewritten);
    isInExchange = false;
    return rewritten.length == 0 ? null : rewritten;
  }
}
