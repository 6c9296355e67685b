package joulegate.runner;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import joulegate.common.Records;

/** Samples the stacks of the threads that are running. A sample weighs the CPU time since the thread's last. */
final class Profiler {
  private static final long INTERVAL_NANOS = 3_000_000;
  private static final int DEEPEST = 256;

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final Map<Long, Long> nanosOfThread = new HashMap<>();
  private final Map<List<Object>, Long> nanosOfStack = new ConcurrentHashMap<>();
  private volatile boolean isWatching;

  Profiler() {
    sample();
    Thread sampler = new Thread(this::sampleForEver, "joulegate profiler");
    sampler.setDaemon(true);
    sampler.start();
  }

  void watch(Runnable tests) {
    isWatching = true;
    try {
      tests.run();
    } finally {
      isWatching = false;
    }
  }

  /** A record for each stack: its nanoseconds, then class, method and line of each frame, the innermost first. */
  void write(Path file) throws IOException {
    StringBuilder text = new StringBuilder();
    nanosOfStack.forEach(
        (stack, nanos) -> text.append(Records.line(Stream.concat(Stream.of(nanos), stack.stream()).toArray())));
    Files.write(file, text.toString().getBytes(StandardCharsets.UTF_8));
  }

  private void sampleForEver() {
    while (true) {
      LockSupport.parkNanos(INTERVAL_NANOS);
      sample();
    }
  }

  private void sample() {
    for (long id : threads.getAllThreadIds()) {
      long nanos = threads.getThreadCpuTime(id);
      Long before = nanosOfThread.put(id, nanos);
      long used = nanos - (before == null ? 0 : before);
      ThreadInfo thread = isWatching && used > 0 ? threads.getThreadInfo(id, DEEPEST) : null;
      // One that waits did its work somewhere else.
      if (thread == null
          || thread.getThreadState() != Thread.State.RUNNABLE
          || thread.getStackTrace().length == 0
          || thread.getThreadName().equals(Thread.currentThread().getName())) {
        continue;
      }
      List<Object> stack = new ArrayList<>();
      for (StackTraceElement frame : thread.getStackTrace()) {
        Collections.addAll(stack, frame.getClassName(), frame.getMethodName(), frame.getLineNumber());
      }
      nanosOfStack.merge(stack, used, Long::sum);
    }
  }
}
