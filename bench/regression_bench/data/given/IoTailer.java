import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.commons.io.input.Tailer;
import org.apache.commons.io.input.TailerListenerAdapter;

public final class IoTailer implements Callable<Object> {
  private static final int LINES = 500;
  private final Path log;

  public IoTailer() throws IOException {
    log = Files.writeString(Files.createTempFile("tailer", ".log"), ("0123456789".repeat(8) + "\n").repeat(LINES));
  }

  private static final class Counter extends TailerListenerAdapter {
    private Tailer tailer;
    private int lines;

    @Override
    public void init(Tailer tailer) {
      this.tailer = tailer;
    }

    @Override
    public void handle(String line) {
      if (++lines == LINES) {
        tailer.stop();
      }
    }
  }

  @Override
  public Object call() {
    Counter counter = new Counter();
    new Tailer(log.toFile(), counter, 0).run();
    return counter.lines;
  }
}
