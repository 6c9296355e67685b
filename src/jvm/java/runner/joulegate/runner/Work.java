package joulegate.runner;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import joulegate.common.Records;

/** The counters that rewritten classes call. Threads that run them at the same moment may lose counts. */
public final class Work {
  private static final int METHODS = 1 << 15; // as in work_counts.cpp
  private static final int NOBODY = 0;
  private static final long[] BYTECODES = new long[METHODS];
  private static final long[] BYTES = new long[METHODS];
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private static int payer;
  private static Thread payingThread;
  private static long bytesBefore;

  private Work() {}

  public static void count(int method, int bytecodes) {
    BYTECODES[method] += bytecodes;
  }

  /** What the thread allocates from now on goes to this method. Method 0 stands for all others. */
  public static void charge(int method) {
    if (payer != method) {
      changePayer(method);
    }
  }

  @SuppressWarnings("deprecation") // threadId() is too new
  private static synchronized void changePayer(int method) {
    if (THREADS instanceof com.sun.management.ThreadMXBean) {
      Thread thread = Thread.currentThread();
      long bytes = ((com.sun.management.ThreadMXBean) THREADS).getThreadAllocatedBytes(thread.getId());
      BYTES[payer] += thread == payingThread ? bytes - bytesBefore : 0;
      payingThread = thread;
      bytesBefore = bytes;
    }
    payer = method;
  }

  /** A record for each method that ran since the last call: its number, bytecodes and bytes. */
  static void write(Path file) throws IOException {
    charge(NOBODY);
    StringBuilder text = new StringBuilder();
    for (int method = NOBODY + 1; method < METHODS; method++) {
      if (BYTECODES[method] > 0) {
        text.append(Records.line(method, BYTECODES[method], BYTES[method]));
      }
      BYTECODES[method] = 0;
      BYTES[method] = 0;
    }
    Files.write(file, text.toString().getBytes(StandardCharsets.UTF_8));
  }
}
