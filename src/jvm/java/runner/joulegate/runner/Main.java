package joulegate.runner;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import joulegate.common.Records;

/**
 * Runs tests on command. Commands arrive on descriptor 3 and events leave on descriptor 4, so that
 * whatever a test prints or reads cannot disturb them. Each command is answered by "done", which lets
 * the parent read its meter between the steps.
 */
public final class Main {
  private final Events events;
  private final Framework framework;
  private final Probes probes;
  private Runnable prepared;
  private Profiler profiler;

  private Main(String frameworkName, String agentJar) throws Exception {
    probes = agentJar.isEmpty() ? null : new Probes(agentJar);
    events = new Events(new FileOutputStream("/proc/self/fd/4"), probes);
    if (Rewriting.instrumentation != null) {
      Counting.start(events);
    }
    if (frameworkName.equals("calls")) {
      framework = new Calls(events);
    } else if (frameworkName.equals("testng")) {
      framework = TestNg.create(events);
    } else {
      framework = frameworkName.equals("platform") ? Platform.create(events) : JUnit4.create(events);
    }
  }

  /** The arguments are "platform", "junit4", "testng" or "calls", and the JaCoCo agent's jar or "". */
  public static void main(String[] arguments) {
    int exitCode = 0;
    try {
      new Main(arguments[0], arguments[1]).serve();
    } catch (Throwable error) {
      System.err.println(error);
      exitCode = 1;
    }
    // Tests leave threads behind.
    System.exit(exitCode);
  }

  private void serve() throws IOException, ReflectiveOperationException, InterruptedException {
    try (BufferedReader commands =
        new BufferedReader(
            new InputStreamReader(new FileInputStream("/proc/self/fd/3"), StandardCharsets.UTF_8))) {
      for (String line = commands.readLine(); line != null; line = commands.readLine()) {
        String[] fields = Records.fields(line);
        obey(fields[0], fields[1]);
        events.done();
      }
    }
    framework.close();
  }

  private void obey(String command, String file)
      throws IOException, ReflectiveOperationException, InterruptedException {
    switch (command) {
      case "prepare":
        Plan plan = Plan.read(Paths.get(file));
        if (probes != null) {
          probes.watch(plan.watchedClasses);
        }
        prepared = framework.prepare(plan);
        break;
      case "execute":
        if (profiler == null) {
          prepared.run();
        } else {
          profiler.watch(prepared);
        }
        break;
      case "profile":
        profiler = new Profiler();
        break;
      case "stacks":
        profiler.write(Paths.get(file));
        break;
      case "work":
        Work.write(Paths.get(file));
        break;
      case "idle":
        BusyThreads.find().forEach(events::busy);
        break;
      case "dump":
        Files.write(Paths.get(file), probes.takeData());
        break;
      default:
        throw new IllegalArgumentException("unknown command " + command);
    }
  }
}
