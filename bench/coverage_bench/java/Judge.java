import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.jacoco.agent.rt.RT;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/**
 * Compiles a suite, runs it and writes JaCoCo's report, in one JVM that has the JaCoCo agent.
 *
 * <p>Arguments: the output folder, the class path to compile against, the test classes with commas
 * between them, their sources.
 * The output folder holds "target" (the classes to report on) and "classes" (on this JVM's class path).
 */
public final class Judge {
  private Judge() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    List<String> sources = List.of(arguments).subList(3, arguments.length);
    List<String> outcome = new ArrayList<>();
    PassedProbes probes = new PassedProbes();
    if (!sources.isEmpty()) {
      if (compile(folder, arguments[1], sources)) {
        JUnitCore junit = new JUnitCore();
        junit.addListener(probes);
        List<Class<?>> suites = new ArrayList<>();
        for (String name : arguments[2].split(",")) {
          suites.add(Class.forName(name));
        }
        Result result = junit.run(suites.toArray(Class<?>[]::new));
        Thread.interrupted(); // a test may have left the flag set, which would fail our writes
        outcome.add("ran\t" + result.getRunCount());
        for (Failure failure : result.getFailures()) {
          String text = failure.getDescription().getMethodName() + ": " + failure.getException();
          outcome.add("failed\t" + text.replaceAll("[^ -~]+", " "));
        }
      } else {
        outcome.add("uncompilable\t");
      }
    }
    Files.write(folder.resolve("outcome.tsv"), outcome);
    Path data = Files.write(folder.resolve("jacoco.exec"), probes.data.toByteArray());
    // Ends the JVM, whatever threads the tests left running.
    org.jacoco.cli.internal.Main.main(
        "report", data.toString(), "--quiet",
        "--classfiles", folder.resolve("target").toString(),
        "--xml", folder.resolve("jacoco.xml").toString());
  }

  /** Collects JaCoCo's data test by test, so that a failing test covers nothing. */
  private static final class PassedProbes extends RunListener {
    final ByteArrayOutputStream data = new ByteArrayOutputStream();
    private boolean failed;

    @Override
    public void testFailure(Failure failure) {
      failed = true;
    }

    @Override
    public void testFinished(Description test) {
      byte[] sinceLastTest = RT.getAgent().getExecutionData(true);
      if (!failed) {
        data.writeBytes(sinceLastTest);
      }
      failed = false;
    }
  }

  private static boolean compile(Path folder, String classPath, List<String> sources) throws IOException {
    List<String> options = new ArrayList<>(List.of("-proc:none", "-nowarn", "-encoding", "UTF-8"));
    options.addAll(List.of("-cp", classPath, "-d", folder.resolve("classes").toString()));
    options.addAll(sources);
    try (var log = Files.newOutputStream(folder.resolve("javac.log"))) {
      return ToolProvider.getSystemJavaCompiler().run(null, log, log, options.toArray(String[]::new)) == 0;
    }
  }
}
