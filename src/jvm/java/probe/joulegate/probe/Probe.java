package joulegate.probe;

import java.util.Arrays;

/**
 * What rewritten code calls at branches and lines. Each slot holds the least distance from its goal that
 * the running test has reached. The generator reads and resets the fields directly.
 */
public final class Probe {
  static final int CAPACITY = 1 << 16;
  static final float UNTOUCHED = Float.POSITIVE_INFINITY;
  private static final float FAR = 1e30f;
  private static final int LESS = 0;
  private static final int EQUAL = 1;
  private static final int GREATER = 2;

  static final float[] distances = new float[CAPACITY];
  static final int[] touched = new int[CAPACITY];
  /** Two for each slot: what was compared when the distance last fell. */
  static final long[] operands = new long[2 * CAPACITY];

  static int touchedCount;
  /** The slot of the mutant that is switched on. */
  static int mutant = -1;

  static {
    Arrays.fill(distances, UNTOUCHED);
  }

  private Probe() {}

  static void lower(int slot, float distance) {
    if (distances[slot] == UNTOUCHED) {
      touched[touchedCount++ & (CAPACITY - 1)] = slot;
    }
    distances[slot] = distance;
  }

  static void note(int slot, float distance) {
    if (distance < distances[slot]) {
      lower(slot, distance);
    }
  }

  public static void hit(int slot) {
    if (distances[slot] > 0) {
      lower(slot, 0);
    }
  }

  /**
   * A comparison has three slots: less, equal and greater. Its code is the first slot, then one bit for each
   * outcome that jumps.
   */
  private static boolean decide(int code, int outcome, float gap, long left, long right) {
    int site = code >>> 3;
    if (distances[site + outcome] > 0 || gap < distances[site + EQUAL]) {
      record(site, outcome, gap, left, right);
    }
    if (mutant >= 0) {
      code ^= mutant == site ? 7 : mutant == site + EQUAL ? 1 << EQUAL : 0;
    }
    return (code >> outcome & 1) != 0;
  }

  private static void record(int site, int outcome, float gap, long left, long right) {
    if (gap < distances[site + EQUAL]) {
      operands[2 * site] = left;
      operands[2 * site + 1] = right;
    }
    note(site + LESS, outcome == LESS ? 0 : gap + 1);
    note(site + EQUAL, gap);
    note(site + GREATER, outcome == GREATER ? 0 : gap + 1);
  }

  public static boolean compare(int left, int right, int code) {
    if (left == right) {
      return decide(code, EQUAL, 0, left, right);
    }
    return left < right
        ? decide(code, LESS, (long) right - left, left, right)
        : decide(code, GREATER, (long) left - right, left, right);
  }

  public static boolean compare(long left, long right, int code) {
    long difference = Math.abs(left - right);
    boolean overflows = difference < 0 || ((left ^ right) & (left ^ (left - right))) < 0;
    float gap = overflows ? Math.abs((float) left - (float) right) : difference;
    return decide(code, left < right ? LESS : left == right ? EQUAL : GREATER, gap, left, right);
  }

  /** {@code unordered} is the outcome for NaN. */
  public static boolean compare(double left, double right, int unordered, int code) {
    int outcome = left < right ? LESS : left == right ? EQUAL : left > right ? GREATER : unordered;
    double difference = Math.abs(left - right);
    float gap = difference < FAR ? Math.max((float) difference, Float.MIN_NORMAL) : FAR;
    return decide(
        code,
        outcome,
        outcome == EQUAL ? 0 : gap,
        Double.doubleToRawLongBits(left),
        Double.doubleToRawLongBits(right));
  }

  public static boolean compare(float left, float right, int unordered, int code) {
    return compare((double) left, (double) right, unordered, code);
  }

  public static boolean compare(Object left, Object right, int code) {
    return left == right ? decide(code, EQUAL, 0, 0, 0) : decide(code, GREATER, 1, 0, 0);
  }

  public static void approach(int value, int wanted, int slot) {
    approach((long) value, wanted, slot);
  }

  public static void approach(long value, int wanted, int slot) {
    float gap = (float) Math.abs((double) value - wanted);
    if (gap < distances[slot]) {
      lower(slot, gap);
      operands[2 * slot] = value;
      operands[2 * slot + 1] = wanted;
    }
  }

  /** A switch has a slot for each key, which is stored as its second operand, and then one for the default. */
  public static void select(int value, int site, int keys) {
    float fromDefault = 0;
    for (int slot = site; slot < site + keys; slot++) {
      float gap = Math.abs(value - operands[2 * slot + 1]);
      if (gap < distances[slot]) {
        lower(slot, gap);
        operands[2 * slot] = value;
      }
      if (gap == 0) {
        fromDefault = 1;
      }
    }
    note(site + keys, fromDefault);
  }
}
