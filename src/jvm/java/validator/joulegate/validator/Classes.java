package joulegate.validator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/** The class path, as the worker reads it. The JDK's own ways open every jar. */
final class Classes {
  private final long worker;

  Classes(long worker) {
    this.worker = worker;
  }

  /** The internal names of a package's classes. */
  List<String> namesIn(String packageName) {
    return lines(namesIn(worker, internal(packageName)));
  }

  /** The jars and folders that may have a resource. */
  List<String> entriesWith(String resource) {
    String folder = resource.substring(0, Math.max(resource.lastIndexOf('/'), 0));
    return lines(entriesWith(worker, folder.getBytes(UTF_8)));
  }

  /** Null if there is no such class. */
  byte[] forCompiling(String name) {
    return forCompiling(worker, internal(name));
  }

  /** With silent loggers, and for the platform that is imitated. Null if there is no such class. */
  byte[] forRunning(String name) {
    return forRunning(worker, internal(name));
  }

  /** The same changes, for a class from elsewhere. */
  byte[] rewritten(byte[] original) {
    return rewritten(worker, original);
  }

  private static byte[] internal(String name) {
    return name.replace('.', '/').getBytes(UTF_8);
  }

  private static List<String> lines(byte[] text) {
    List<String> lines = new ArrayList<>();
    StringTokenizer all = new StringTokenizer(text == null ? "" : new String(text, UTF_8), "\n");
    while (all.hasMoreTokens()) {
      lines.add(all.nextToken());
    }
    return lines;
  }

  private static native byte[] namesIn(long worker, byte[] folder);

  private static native byte[] entriesWith(long worker, byte[] folder);

  private static native byte[] forCompiling(long worker, byte[] name);

  private static native byte[] forRunning(long worker, byte[] name);

  private static native byte[] rewritten(long worker, byte[] original);
}
