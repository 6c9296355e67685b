package joulegate.runner;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;

/** Runs reproducers in place of tests, and tells the CPU time of one call of each: see reproducer.cpp. */
final class Calls implements Framework {
  private final Events events;
  private final ThreadMXBean clock = ManagementFactory.getThreadMXBean();
  private File folder;

  Calls(Events events) {
    this.events = events;
  }

  @Override
  public Runnable prepare(Plan plan) {
    return () -> plan.classes.forEach(name -> run(TestName.ofClass(name), plan.callSize));
  }

  private void run(TestName call, int size) {
    events.started(call);
    try {
      if (folder == null) {
        // A random name would first load the JDK's security providers.
        folder = new File(System.getProperty("java.io.tmpdir"), "call" + System.nanoTime());
        Files.createDirectory(folder.toPath());
      }
      long cpuStart = clock.getCurrentThreadCpuTime();
      long start = System.nanoTime();
      Object nanos =
          Class.forName(call.root).getMethod("nanosOfOneCall", int.class, File.class).invoke(null, size, folder);
      // The CPU clock is too slow to read around a short call, so the time that the thread waited is shared out.
      double busyShare = (double) (clock.getCurrentThreadCpuTime() - cpuStart) / (System.nanoTime() - start);
      events.timed(Math.round((Double) nanos * busyShare * 1000));
      events.passed(call);
    } catch (InvocationTargetException error) {
      events.failed(call, error.getCause());
    } catch (Throwable error) {
      events.failed(call, error);
    }
  }
}
