package joulegate.runner;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs generated calls in place of tests. A test's method is "STATEMENT SIZE LOOPS": which statement of its
 * script grows, to what size, and how often all of it runs. No loops make it a trial.
 *
 * <p>A test passes with the message "NANOSECONDS MOST_LOOPS DIGEST", with the CPU time of one loop.
 */
final class Calls implements Framework {
  private static final int TRIAL_RUNS = 5;
  private static final long TRIAL_NANOS = 20_000_000;

  private final Events events;
  private final ThreadMXBean clock = ManagementFactory.getThreadMXBean();
  private final Map<String, Script> scripts = new HashMap<>();
  private volatile Object[] results; // keeps the JIT from dropping the calls

  Calls(Events events) {
    this.events = events;
  }

  @Override
  public Runnable prepare(Plan plan) {
    List<TestName> tests = new ArrayList<>(plan.only);
    return () -> tests.forEach(test -> run(test, plan.scripts.get(test.root)));
  }

  private void run(TestName test, String text) {
    events.started(test);
    try {
      Script script = scripts.computeIfAbsent(text, Script::new);
      String[] numbers = test.method.split(" ");
      int grown = Integer.parseInt(numbers[0]);
      int size = Integer.parseInt(numbers[1]);
      int loops = Integer.parseInt(numbers[2]);
      if (!script.canGrow(grown)) {
        events.skipped(test);
        return;
      }
      long nanos = loops > 0 ? time(script, grown, size, loops) / loops : bestTime(script, grown, size);
      events.passed(test, nanos + " " + script.mostLoops(grown) + " " + (loops > 0 ? 0 : digest(results)));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError | VirtualMachineError error) {
      events.failed(test, error);
    }
  }

  private long time(Script script, int grown, int size, int loops) throws ReflectiveOperationException {
    long start = clock.getCurrentThreadCpuTime();
    for (int loop = 0; loop < loops; loop++) {
      results = script.run(grown, size);
    }
    return clock.getCurrentThreadCpuTime() - start;
  }

  private long bestTime(Script script, int grown, int size) throws ReflectiveOperationException {
    long best = Long.MAX_VALUE;
    // The first run loads classes, so it never stands alone.
    for (int run = 0; run < 2 || (run < TRIAL_RUNS && best * run < TRIAL_NANOS); run++) {
      best = Math.min(best, time(script, grown, size, 1));
    }
    return best;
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
