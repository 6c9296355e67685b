import java.util.concurrent.Callable;
import org.apache.commons.text.StringTokenizer;

public final class OkTextTokenizer implements Callable<Object> {
  private final String line = "the parcel is late again ".repeat(4);

  @Override
  public Object call() {
    return new StringTokenizer(line).getTokenList();
  }
}
