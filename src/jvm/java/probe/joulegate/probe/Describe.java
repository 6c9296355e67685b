package joulegate.probe;

import java.lang.reflect.Array;
import java.util.Arrays;
import joulegate.common.Records;

/** Puts a value into words that the generator can compare and turn into an assertion. */
final class Describe {
  private static final int LONGEST_TEXT = 240;
  private static final int LONGEST_ARRAY = 48;

  private Describe() {}

  /** A record: a letter for the kind, then numbers or names. */
  static String value(Object value) {
    if (value instanceof String) {
      String text = (String) value;
      return text.length() > LONGEST_TEXT ? Records.line("H", text.length(), text.hashCode()) : characters("T", text);
    }
    if (value instanceof Enum) {
      Enum<?> constant = (Enum<?>) value;
      return Records.line("E", constant.getDeclaringClass().getName().replace('.', '/'), constant.name());
    }
    if (value instanceof Object[]) {
      String text = Arrays.deepToString((Object[]) value);
      boolean isReadable = text.length() <= LONGEST_TEXT && text.indexOf('@') < 0;
      return isReadable ? characters("D", text) : Records.line("L", ((Object[]) value).length);
    }
    if (value.getClass().isArray()) {
      return numbers(value);
    }
    char sort = sortOf(value);
    return sort == 0 ? Records.line("O") : Records.line("B", sort, bits(value));
  }

  private static String characters(String kind, String text) {
    Object[] fields = new Object[1 + text.length()];
    fields[0] = kind;
    for (int i = 0; i < text.length(); i++) {
      fields[1 + i] = (int) text.charAt(i);
    }
    return Records.line(fields);
  }

  private static String numbers(Object array) {
    int length = Array.getLength(array);
    if (length > LONGEST_ARRAY) {
      // The hash of an array that holds only this one is 31 more than its own.
      return Records.line("M", length, Arrays.deepHashCode(new Object[] {array}) - 31);
    }
    Object[] fields = new Object[2 + length];
    fields[0] = "A";
    fields[1] = array.getClass().getName().charAt(1);
    for (int i = 0; i < length; i++) {
      fields[2 + i] = bits(Array.get(array, i));
    }
    return Records.line(fields);
  }

  private static final Class<?>[] WRAPPERS = {
    Boolean.class, Byte.class, Character.class, Short.class, Integer.class, Long.class, Float.class, Double.class
  };

  private static char sortOf(Object value) {
    for (int i = 0; i < WRAPPERS.length; i++) {
      if (value.getClass() == WRAPPERS[i]) {
        return "ZBCSIJFD".charAt(i);
      }
    }
    return 0;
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
