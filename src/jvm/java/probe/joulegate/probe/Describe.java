package joulegate.probe;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import joulegate.common.Records;

/** Puts a value into words that the generator can compare and turn into an assertion. */
final class Describe {
  private static final int LONGEST_TEXT = 400;
  private static final int LONGEST_ARRAY = 48;
  private static final int MOST_ELEMENTS = 8;
  private static final int DEEPEST = 4;
  private static final List<Class<?>> WRAPPERS =
      Arrays.asList(
          Boolean.class, Byte.class, Character.class, Short.class, Integer.class, Long.class, Float.class, Double.class);
  /** Each can be made again from its text. */
  private static final List<Class<?>> PARSED =
      Arrays.asList(
          BigDecimal.class, BigInteger.class, UUID.class, URI.class, Instant.class, LocalDate.class, LocalTime.class,
          LocalDateTime.class, OffsetDateTime.class, ZonedDateTime.class, YearMonth.class, Duration.class, Period.class);

  /** The calls that a mock got. */
  static final class Calls {
    final List<Object[]> arguments = new ArrayList<>();

    void add(Object[] given, boolean isVarargs) {
      Object last = isVarargs && given.length > 0 ? given[given.length - 1] : null;
      if (last == null || !last.getClass().isArray()) {
        arguments.add(given);
        return;
      }
      Object[] spread = Arrays.copyOf(given, given.length - 1 + Array.getLength(last));
      for (int i = 0; i < Array.getLength(last); i++) {
        spread[given.length - 1 + i] = Array.get(last, i);
      }
      arguments.add(spread);
    }
  }

  private final StringBuilder records = new StringBuilder();
  private final Object[] known;
  private final int knownCount;

  private Describe(Object[] known, int knownCount) {
    this.known = known;
    this.knownCount = knownCount;
  }

  /**
   * A record for the value and then for each of its parts: a letter for the kind, then numbers or names. One of the
   * first objects in {@code known} is given by its index.
   */
  static String value(Object value, Object[] known, int knownCount) {
    Describe description = new Describe(known, knownCount);
    description.add(value, 0);
    return description.records.toString();
  }

  private void line(Object... fields) {
    records.append(Records.line(fields));
  }

  private static String nameOf(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  private void add(Object value, int depth) {
    if (value == null) {
      line("N");
    } else if (value instanceof String) {
      addText("T", "", (String) value);
    } else if (value instanceof Enum) {
      line("E", nameOf(((Enum<?>) value).getDeclaringClass()), ((Enum<?>) value).name());
    } else if (WRAPPERS.contains(value.getClass())) {
      line("B", "ZBCSIJFD".charAt(WRAPPERS.indexOf(value.getClass())), bits(value));
    } else if (PARSED.contains(value.getClass()) && !isHuge(value)) {
      addText("V", nameOf(value.getClass()), value.toString());
    } else if (value instanceof Class) {
      line("C", nameOf((Class<?>) value));
    } else if (value.getClass().isArray() && !(value instanceof Object[])) {
      addNumbers(value);
    } else if (!addIfKnown(value) && (depth == DEEPEST || !addParts(value, depth))) {
      line("O", nameOf(value.getClass()));
    }
  }

  /** Its digits would take long to work out. */
  private static boolean isHuge(Object value) {
    Object whole = value instanceof BigDecimal ? ((BigDecimal) value).unscaledValue() : value;
    return whole instanceof BigInteger && ((BigInteger) whole).bitLength() > 3 * LONGEST_TEXT;
  }

  /** The JDK shares its empty containers, so which one it is says nothing. */
  private boolean addIfKnown(Object value) {
    boolean isShared = value instanceof Optional || value.getClass().getName().startsWith("java.util.Collections$Empty");
    for (int i = 0; i < knownCount && !isShared; i++) {
      if (known[i] == value) {
        line("I", i);
        return true;
      }
    }
    return false;
  }

  private boolean addParts(Object value, int depth) {
    if (value instanceof Calls) {
      addAll("K", ((Calls) value).arguments, depth - 1);
    } else if (value instanceof Object[] && ((Object[]) value).length > MOST_ELEMENTS && depth == 0) {
      line("L", ((Object[]) value).length);
    } else if (value instanceof Object[]) {
      addAll("D", Arrays.asList((Object[]) value), depth);
    } else if (value instanceof Optional) {
      Optional<?> optional = (Optional<?>) value;
      addAll("Y", optional.isPresent() ? Arrays.asList(optional.get()) : Arrays.asList(), depth);
    } else if (value.getClass().getClassLoader() != null) {
      return false; // the project's own collection may have an equals of its own
    } else if ((value instanceof List || value instanceof Set) && ((Collection<?>) value).size() <= MOST_ELEMENTS) {
      addAll(value instanceof List ? "Q" : "U", (Collection<?>) value, depth);
    } else if (value instanceof Map && ((Map<?, ?>) value).size() <= MOST_ELEMENTS) {
      List<Object> keysAndValues = new ArrayList<>();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        keysAndValues.add(entry.getKey());
        keysAndValues.add(entry.getValue());
      }
      addAll("W", keysAndValues, depth);
    } else {
      return false;
    }
    return true;
  }

  private void addAll(String kind, Collection<?> parts, int depth) {
    line(kind, parts.size());
    for (Object part : parts) {
      Guard.burn();
      add(part, depth + 1);
    }
  }

  private void addText(String kind, String className, String text) {
    if (text.length() > LONGEST_TEXT) {
      line("O", "java/lang/String");
      return;
    }
    records.append(kind).append('\t').append(className);
    for (int i = 0; i < text.length(); i++) {
      records.append('\t').append((int) text.charAt(i));
    }
    records.append('\n');
  }

  private void addNumbers(Object array) {
    int length = Array.getLength(array);
    if (length > LONGEST_ARRAY) {
      // The hash of an array that holds only this one is 31 more than its own.
      line("M", length, Arrays.deepHashCode(new Object[] {array}) - 31);
      return;
    }
    Object[] fields = new Object[2 + length];
    fields[0] = "A";
    fields[1] = array.getClass().getName().charAt(1);
    for (int i = 0; i < length; i++) {
      fields[2 + i] = bits(Array.get(array, i));
    }
    line(fields);
  }

  private static long bits(Object value) {
    if (value instanceof Boolean) {
      return (Boolean) value ? 1 : 0;
    }
    if (value instanceof Character) {
      return (Character) value;
    }
    boolean isFloating = value instanceof Double || value instanceof Float;
    return isFloating ? Double.doubleToLongBits(((Number) value).doubleValue()) : ((Number) value).longValue();
  }
}
