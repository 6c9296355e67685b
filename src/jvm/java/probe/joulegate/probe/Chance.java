package joulegate.probe;

import java.util.UUID;

/** Replaces random numbers by extreme ones, which shows what depends on them. */
public final class Chance {
  // As Draws in circumstances.hpp.
  private static final int NATURAL = 0;
  private static final int HIGHEST = 2;
  private static final int IN_TURNS = 3;

  static int draws = NATURAL;
  private static long count;
  private static int lowest;
  private static int highest;

  private Chance() {}

  private static boolean isHigh() {
    return ++count % 2 == 0 && draws == IN_TURNS || draws == HIGHEST;
  }

  public static void limit(int bound) {
    limit(0, bound);
  }

  public static void limit(int origin, int bound) {
    lowest = origin;
    highest = bound - 1;
  }

  public static int steerWithinLimit(int drawn) {
    return draws == NATURAL ? drawn : isHigh() ? highest : lowest;
  }

  public static int steer(int drawn) {
    return draws == NATURAL ? drawn : isHigh() ? Integer.MAX_VALUE : Integer.MIN_VALUE;
  }

  public static long steer(long drawn) {
    return draws == NATURAL ? drawn : isHigh() ? Long.MAX_VALUE : Long.MIN_VALUE;
  }

  public static float steer(float drawn) {
    return draws == NATURAL ? drawn : isHigh() ? Math.nextDown(1f) : 0;
  }

  public static double steer(double drawn) {
    return draws == NATURAL ? drawn : isHigh() ? Math.nextDown(1.0) : 0;
  }

  public static boolean steer(boolean drawn) {
    return draws == NATURAL ? drawn : isHigh();
  }

  /** No two are alike. */
  public static UUID steer(UUID drawn) {
    return draws == NATURAL ? drawn : isHigh() ? new UUID(-1, -count) : new UUID(0, count);
  }
}
