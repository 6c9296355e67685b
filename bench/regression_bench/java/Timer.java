import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Objects;
import java.util.concurrent.Callable;

/**
 * usage: Timer DRIVER CLASS_PATH_BEFORE CLASS_PATH_AFTER
 *
 * <p>Prints "turn BEFORE AFTER" for each turn: the nanoseconds of this thread's CPU time for one call. A driver
 * is a Callable that makes its input when it is constructed, and returns a value of the JDK.
 */
public final class Timer {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final long BATCH_NANOS = 40_000_000;
  private static final int WARM_TURNS = 25;
  private static final int TURNS = 15;
  private static volatile Object sink;

  private final Callable<?> driver;
  private long calls = 1;

  private Timer(String name, String classPath) throws Exception {
    String[] entries = classPath.split(File.pathSeparator);
    URL[] urls = new URL[entries.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = new File(entries[i]).toURI().toURL();
    }
    ClassLoader loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
    driver = (Callable<?>) loader.loadClass(name).getConstructor().newInstance();
  }

  /** Times one batch, and sizes the next by it. */
  private double nanosPerCall() throws Exception {
    long start = THREADS.getCurrentThreadCpuTime();
    for (long i = 0; i < calls; i++) {
      sink = driver.call();
    }
    double nanos = (double) Math.max(1, THREADS.getCurrentThreadCpuTime() - start) / calls;
    calls = Math.max(1, Math.min(calls * 10, (long) (BATCH_NANOS / nanos)));
    return nanos;
  }

  public static void main(String[] arguments) throws Exception {
    Timer[] sides = {new Timer(arguments[0], arguments[1]), new Timer(arguments[0], arguments[2])};
    if (!Objects.deepEquals(sides[0].driver.call(), sides[1].driver.call())) {
      throw new IllegalStateException("the two sides give different results");
    }
    for (int turn = -WARM_TURNS; turn < TURNS; turn++) {
      double[] nanos = new double[2];
      int first = turn & 1;
      nanos[first] = sides[first].nanosPerCall();
      nanos[1 - first] = sides[1 - first].nanosPerCall();
      if (turn >= 0) {
        System.out.println("turn " + nanos[0] + " " + nanos[1]);
      }
    }
  }
}
