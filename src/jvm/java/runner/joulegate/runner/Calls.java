package joulegate.runner;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs generated calls in place of tests, and tells the CPU time of one loop of each. */
final class Calls implements Framework {
  private static final int TRIAL_RUNS = 5;
  private static final long TRIAL_NANOS = 20_000_000;

  /** Which statement of a workload grows, to what size, and how often all of it runs. */
  static final class Order {
    final String className;
    final int grown;
    final int size;
    final int loops; // 0 for a trial

    Order(String className, int grown, int size, int loops) {
      this.className = className;
      this.grown = grown;
      this.size = size;
      this.loops = loops;
    }
  }

  private final Events events;
  private final ThreadMXBean clock = ManagementFactory.getThreadMXBean();
  private final Map<String, Workload> workloads = new HashMap<>();
  private final Map<String, File> folders = new HashMap<>();
  private Object[] results;

  Calls(Events events) {
    this.events = events;
  }

  @Override
  public Runnable prepare(Plan plan) {
    List<TestName> tests = new ArrayList<>(plan.only);
    return () -> tests.forEach(test -> run(test, plan.calls.get(test)));
  }

  private void run(TestName test, Order order) {
    events.started(test);
    try {
      if (!workloads.containsKey(order.className)) {
        // A random name would first load the JDK's security providers.
        File folder = new File(System.getProperty("java.io.tmpdir"), "call" + System.nanoTime());
        folders.put(order.className, Files.createDirectory(folder.toPath()).toFile());
        workloads.put(order.className, (Workload) Class.forName(order.className).getConstructor().newInstance());
      }
      if (order.loops > 0) {
        events.timed(time(order, order.loops) / order.loops, 0);
      } else {
        tryOut(order);
      }
      events.passed(test);
    } catch (Throwable error) {
      events.failed(test, error);
    }
  }

  private long time(Order order, int loops) throws Throwable {
    Workload workload = workloads.get(order.className);
    File folder = folders.get(order.className);
    long start = clock.getCurrentThreadCpuTime();
    for (int loop = 0; loop < loops; loop++) {
      results = workload.runWith(order.grown, order.size, folder);
    }
    return clock.getCurrentThreadCpuTime() - start;
  }

  private void tryOut(Order order) throws Throwable {
    long best = time(order, 1);
    long digest = digest(results);
    // The first run loads classes, so it never stands alone.
    for (int run = 1; run < 2 || (run < TRIAL_RUNS && best * run < TRIAL_NANOS); run++) {
      events.restartCounts();
      best = Math.min(best, time(order, 1));
    }
    events.timed(best, digest);
  }

  /** Of what can be compared between two builds: plain values, and the sizes of containers. */
  private static long digest(Object value) {
    if (value instanceof Collection) {
      return ((Collection<?>) value).size();
    }
    if (value instanceof Map) {
      return ((Map<?, ?>) value).size();
    }
    if (value != null && value.getClass().isArray()) {
      long sum = 1;
      for (int i = 0; i < Array.getLength(value); i++) {
        sum = 31 * sum + digest(Array.get(value, i));
      }
      return sum;
    }
    boolean isPlain =
        value instanceof CharSequence
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof Character
            || value instanceof Enum;
    return isPlain ? value.toString().hashCode() : value == null ? 0 : 1;
  }
}
