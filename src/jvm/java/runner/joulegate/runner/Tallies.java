package joulegate.runner;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/**
 * Splits the work of all threads into the tests' own, shared starts, and class loading.
 *
 * <p>One thread at a time decides which of the three is running: the first that enters a start or loads a class.
 */
final class Tallies {
  static final int TEST = 0;
  static final int START = 1;
  static final int LOADING = 2;
  /** Bytecodes, those of the project's main code, allocated bytes, system calls, and nanoseconds of CPU time. */
  static final int FIGURES = 5;

  private static final int BYTES = 2;
  private static final int NANOS = 4;

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final int[] kinds = new int[256];
  private final long[][] apart = new long[3][FIGURES];
  private final long[] atSwitch = new long[FIGURES];
  private final long[] now = new long[FIGURES];
  private final long[] ofEndedThreads = new long[FIGURES];
  private long[] atTake = new long[FIGURES];
  private Thread owner;
  private int depth;
  private int outermostStart; // its depth, or 0
  private long[] othersAtStart;
  private long mainAtFailure;

  Tallies() {
    // The first use of these loads classes, which must not happen inside a switch.
    enter(LOADING);
    leave();
    take();
  }

  boolean isApart() {
    return depth > 0;
  }

  synchronized void enter(int kind) {
    if (depth == 0) {
      owner = Thread.currentThread();
    }
    if (owner == Thread.currentThread()) {
      int before = kind();
      if (++depth < kinds.length) {
        kinds[depth] = kind;
      }
      switchFrom(before);
      if (kind == START && outermostStart == 0) {
        outermostStart = depth;
        othersAtStart = ofOtherThreads();
      }
    }
  }

  synchronized void leave() {
    if (depth > 0 && owner == Thread.currentThread()) {
      if (depth == outermostStart) {
        outermostStart = 0;
        long[] others = ofOtherThreads();
        apart[START][BYTES] += others[BYTES] - othersAtStart[BYTES];
        apart[START][NANOS] += others[NANOS] - othersAtStart[NANOS];
      }
      int before = kind();
      depth--;
      switchFrom(before);
    }
  }

  /**
   * A search for a missing class leaves nothing behind, so it is the work of whoever asks again and again. A library
   * looks for its optional classes once and in a row, with no code of the project in between.
   */
  synchronized void failLoading() {
    if (depth == 1 && owner == Thread.currentThread() && mainAtFailure != JoulegateCounters.mainBytecodes) {
      mainAtFailure = JoulegateCounters.mainBytecodes;
      kinds[depth] = TEST;
    }
    leave();
  }

  synchronized void endThread() {
    ofEndedThreads[BYTES] += ownBytes();
    ofEndedThreads[NANOS] += ownNanos();
  }

  /** The figures of each kind since the last call. It also ends what a stack overflow left open. */
  synchronized long[][] take() {
    depth = 0;
    outermostStart = 0;
    JoulegateCounters.mark = 1;
    long[] total = ofAllThreads();
    long[][] taken = {new long[FIGURES], apart[START], apart[LOADING]};
    for (int i = 0; i < FIGURES; i++) {
      taken[TEST][i] = total[i] - atTake[i] - taken[START][i] - taken[LOADING][i];
    }
    apart[START] = new long[FIGURES];
    apart[LOADING] = new long[FIGURES];
    atTake = total;
    return taken;
  }

  private long[] ofAllThreads() {
    long[] total = new long[FIGURES];
    readCounters(total);
    long[] ids = threads.getAllThreadIds();
    total[BYTES] = ofEndedThreads[BYTES] + sum(threads.getThreadAllocatedBytes(ids));
    total[NANOS] = ofEndedThreads[NANOS] + sum(threads.getThreadCpuTime(ids));
    return total;
  }

  /** A context starts on several threads. A switch sees the bytecodes of all, but only the owner's bytes and time. */
  private long[] ofOtherThreads() {
    long[] total = ofAllThreads();
    total[BYTES] -= ownBytes();
    total[NANOS] -= ownNanos();
    return total;
  }

  private int kind() {
    return kinds[depth < kinds.length ? depth : kinds.length - 1];
  }

  private void switchFrom(int before) {
    JoulegateCounters.mark = (byte) (depth == 0 ? 1 : 2);
    if (before == kind()) {
      return;
    }
    readCounters(now);
    now[BYTES] = ownBytes();
    now[NANOS] = ownNanos();
    for (int i = 0; i < FIGURES; i++) {
      apart[before][i] += now[i] - atSwitch[i];
      atSwitch[i] = now[i];
    }
  }

  private static void readCounters(long[] figures) {
    figures[1] = JoulegateCounters.mainBytecodes;
    figures[0] = figures[1] + JoulegateCounters.libraryBytecodes + JoulegateCounters.testBytecodes;
    figures[3] = JoulegateCounters.systemCalls;
  }

  /** By its id, as JDK 19 and 20 refuse the shorter way on a virtual thread. */
  @SuppressWarnings("deprecation") // threadId() is too new
  private long ownNanos() {
    return threads.getThreadCpuTime(Thread.currentThread().getId());
  }

  @SuppressWarnings("deprecation")
  private long ownBytes() {
    return threads.getThreadAllocatedBytes(Thread.currentThread().getId());
  }

  private static long sum(long[] values) {
    long sum = 0;
    for (long value : values) {
      sum += value > 0 ? value : 0;
    }
    return sum;
  }
}
