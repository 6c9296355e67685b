package joulegate.runner;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.function.Consumer;
import joulegate.common.Records;

/** Tells the parent what happens, unbuffered, so that it knows the guilty test if the JVM ends. */
final class Events {
  private static final int LONGEST_TEXT = 2000;

  private final OutputStream parent;
  private final Probes probes;
  private Consumer<TestName> counts;
  private TestName running = TestName.ofClass("");

  /** The probes may be null. */
  Events(OutputStream parent, Probes probes) {
    this.parent = parent;
    this.probes = probes;
  }

  /** From now on, {@code sender} is asked for the work of each test, and for what its class does around them. */
  void count(Consumer<TestName> sender) {
    counts = sender;
  }

  synchronized void started(TestName test) {
    turnTo(test);
    send("started", test.root, test.owner, test.method);
  }

  void passed(TestName test) {
    ended("passed", test);
  }

  void timed(long picos) {
    send("timed", picos);
  }

  void skipped(TestName test) {
    ended("skipped", test);
  }

  void failed(TestName test, Throwable error) {
    Mismatch mismatch = Mismatch.of(error);
    if (mismatch != null) {
      send("mismatch", shorten(mismatch.expected), shorten(mismatch.actual));
    }
    send("message", shorten(describe(error)));
    ended("failed", test);
  }

  void busy(String thread) {
    send("busy", shorten(thread));
  }

  void done() {
    turnTo(TestName.ofClass(""));
    send("done");
  }

  private void turnTo(TestName next) {
    if (counts == null) {
      return;
    }
    counts.accept(running.method.isEmpty() ? TestName.ofClass(running.root) : running);
    if (probes != null && !next.root.equals(running.root)) {
      JoulegateCounters.enterLoading();
      send("covered", running.root, Base64.getEncoder().encodeToString(probes.takeData()));
      JoulegateCounters.leave();
    }
    running = next;
  }

  private synchronized void ended(String status, TestName test) {
    turnTo(TestName.ofClass(test.root));
    // What ran since the last test ended counts too: this test's constructor and its class's set-up.
    if (probes != null && !status.equals("skipped")) {
      probes.takeWatchedHits().forEach(name -> send("reached", name));
    }
    send(status, test.root, test.owner, test.method);
  }

  private static String describe(Throwable error) {
    try {
      boolean causeTellsMore = error.getMessage() == null && error.getCause() != null;
      return causeTellsMore ? error + ": " + error.getCause() : String.valueOf(error.toString());
    } catch (RuntimeException brokenMessage) {
      return error.getClass().getName();
    }
  }

  private static String shorten(String text) {
    return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + "...";
  }

  void send(Object... fields) {
    byte[] line = Records.line(fields).getBytes(StandardCharsets.UTF_8);
    try {
      synchronized (parent) {
        parent.write(line);
      }
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
