package joulegate.probe;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;

/** Distances for calls that only answer yes or no: tests of strings and arrays, and look-ups. */
public final class Guide {
  private static final int MISSING_CHARACTER = 128;
  private static final int LONGEST_TEXT = 256;
  private static final float FAR = 1e30f;
  private static final int MOST_KEYS = 24;

  /** Two for each slot: the text that was there, and the one that was wanted. */
  static final String[] texts = new String[2 * Probe.CAPACITY];

  private Guide() {}

  /** The generator gives a slot a negative distance when it has no more use for it. */
  private static boolean isOpen(int slot) {
    return Probe.distances[slot] > 0;
  }

  private static void note(int slot, float distance, String actual, String wanted) {
    if (distance < Probe.distances[slot]) {
      Probe.lower(slot, distance);
      texts[2 * slot] = actual;
      texts[2 * slot + 1] = wanted;
    }
  }

  private static int gapAt(String text, int offset, String part) {
    int gap = 0;
    for (int i = 0; i < Math.min(part.length(), LONGEST_TEXT); i++) {
      int at = offset + i;
      boolean isInside = at >= 0 && at < text.length();
      gap += isInside ? Math.min(Math.abs(text.charAt(at) - part.charAt(i)), 100) : MISSING_CHARACTER;
    }
    return gap;
  }

  public static void equalTo(Object left, Object right, int slot) {
    if (!isOpen(slot)) {
      return;
    }
    if (left instanceof String && right instanceof String) {
      String actual = (String) left;
      String wanted = (String) right;
      int surplus = Math.max(0, actual.length() - wanted.length());
      note(slot, gapAt(actual, 0, wanted) + surplus * (float) MISSING_CHARACTER, actual, wanted);
    } else if (left instanceof byte[] && right instanceof byte[]) {
      equalTo(textOf((byte[]) left), textOf((byte[]) right), slot);
    } else if (left instanceof char[] && right instanceof char[]) {
      equalTo(textOf((char[]) left), textOf((char[]) right), slot);
    } else if (isWholeNumber(left) && isWholeNumber(right)) {
      float gap = Math.abs((float) (((Number) left).longValue() - ((Number) right).longValue()));
      note(slot, gap, left.toString(), right.toString());
    }
  }

  private static String textOf(byte[] bytes) {
    return new String(bytes, 0, Math.min(bytes.length, LONGEST_TEXT), StandardCharsets.ISO_8859_1);
  }

  private static String textOf(char[] letters) {
    return new String(letters, 0, Math.min(letters.length, LONGEST_TEXT));
  }

  private static boolean isWholeNumber(Object value) {
    return value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte;
  }

  public static void startsWith(Object text, Object part, int slot) {
    if (isOpen(slot) && text instanceof String && part instanceof String) {
      note(slot, gapAt((String) text, 0, (String) part), (String) text, (String) part);
    }
  }

  public static void endsWith(Object text, Object part, int slot) {
    if (isOpen(slot) && text instanceof String && part instanceof String) {
      int offset = ((String) text).length() - ((String) part).length();
      note(slot, gapAt((String) text, offset, (String) part), (String) text, (String) part);
    }
  }

  public static void contains(Object text, Object part, int slot) {
    if (isOpen(slot) && text instanceof String && part instanceof String) {
      String whole = (String) text;
      String wanted = (String) part;
      int last = Math.min(Math.max(0, whole.length() - wanted.length()), 32);
      int gap = whole.contains(wanted) ? 0 : Integer.MAX_VALUE;
      for (int offset = 0; offset <= last && gap > 0; offset++) {
        gap = Math.min(gap, gapAt(whole, offset, wanted));
      }
      note(slot, gap, whole, wanted);
    }
  }

  public static void lookUp(Object container, Object key, int slot) {
    // Iterating over another class's collection could run the code under test.
    if (!isOpen(slot) || container == null || !isPlainCollection(container.getClass())) {
      return;
    }
    if (!(key instanceof String) && !isWholeNumber(key)) {
      return;
    }
    Collection<?> keys = container instanceof Map ? ((Map<?, ?>) container).keySet() : (Collection<?>) container;
    if (keys.isEmpty()) {
      note(slot, FAR, "", key.toString());
    }
    int seen = 0;
    for (Object candidate : keys) {
      if (seen++ == MOST_KEYS) {
        break;
      }
      equalTo(key, candidate, slot);
    }
  }

  private static boolean isPlainCollection(Class<?> type) {
    return type.getClassLoader() == null && !type.getName().startsWith("java.util.Collections$");
  }
}
