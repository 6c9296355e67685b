package joulegate.probe;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayOutputStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** What the search for costly calls reads of a run: see locations.hpp and counted_side.hpp. */
public final class Costs {
  static final int CAPACITY = 1 << 13; // as in locations.hpp
  private static final int DEEPEST = 4;
  private static final int MOST_VALUES = 100_000;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  static final int[] counts = new int[CAPACITY];
  /** Of all locations in changed methods. */
  static int visits;

  private static int valuesLeft;

  private Costs() {}

  public static void visit(int location) {
    counts[location]++;
    visits++;
  }

  public static void pass(int location) {
    counts[location] = 1;
  }

  @SuppressWarnings("deprecation") // threadId() is too new
  static long allocatedBytes() {
    return THREADS.getThreadAllocatedBytes(Thread.currentThread().getId());
  }

  /** Of what two builds can agree on: plain values, the content of containers, and what an object says of itself. */
  static long digest(Object value) {
    valuesLeft = MOST_VALUES;
    return digest(value, 0);
  }

  /**
   * Of a result that says nothing of itself: its class in the upper half, and its fields in the lower. 0 for any other.
   * Those of the classes in {@code changed}, one a line, may well differ.
   */
  static long digestOfFields(Object result, String changed) throws IllegalAccessException {
    valuesLeft = MOST_VALUES;
    if (result == null || !hasComparableFields(result, changed) || !mayShowIdentity(String.valueOf(result))) {
      return 0;
    }
    return (long) result.getClass().getName().hashCode() << 32 | fields(result, changed, 0) & 0xffffffffL;
  }

  private static boolean hasComparableFields(Object value, String changed) {
    String name = value.getClass().getName();
    return value.getClass().getClassLoader() instanceof SubjectLoader
        && !value.getClass().isArray()
        && !name.contains("$$Lambda")
        && !changed.contains("\n" + name.split("\\$")[0] + "\n");
  }

  private static long fields(Object value, String changed, int depth) throws IllegalAccessException {
    long sum = 0;
    if (value instanceof Collection && depth < DEEPEST) {
      for (Object item : (Collection<?>) value) {
        sum += 1 + fields(item, changed, depth + 1);
      }
      return sum;
    }
    if (value == null || !(value.getClass().getClassLoader() instanceof SubjectLoader)) {
      return digest(value, depth);
    }
    if (depth >= DEEPEST || --valuesLeft < 0 || !hasComparableFields(value, changed)) {
      return 1;
    }
    for (Class<?> type = value.getClass(); type.getClassLoader() instanceof SubjectLoader; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          field.setAccessible(true);
          sum += field.getName().hashCode() * fields(field.get(value), changed, depth + 1);
        }
      }
    }
    return sum;
  }

  private static long digest(Object value, int depth) {
    if (value == null || depth > DEEPEST || --valuesLeft < 0) {
      return 0;
    }
    if (value instanceof Map) {
      return digest(((Map<?, ?>) value).entrySet(), depth);
    }
    if (value instanceof Map.Entry) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
      return 31 * digest(entry.getKey(), depth) ^ digest(entry.getValue(), depth);
    }
    long sum = 1;
    if (value instanceof Collection) {
      for (Object item : (Collection<?>) value) {
        sum = (value instanceof Set ? 1 : 31) * sum + digest(item, depth + 1);
      }
    } else if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        sum = 31 * sum + digest(Array.get(value, i), depth + 1);
      }
    } else if (value instanceof ByteArrayOutputStream) {
      sum = digest(((ByteArrayOutputStream) value).toByteArray(), depth);
    } else {
      String text = String.valueOf(value.toString());
      sum = value instanceof CharSequence || !mayShowIdentity(text) ? text.hashCode() : 1;
    }
    return sum;
  }

  private static boolean mayShowIdentity(String text) {
    return text.indexOf('@') >= 0;
  }
}
