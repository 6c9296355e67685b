import com.fasterxml.jackson.core.io.NumberInput;
import java.util.concurrent.Callable;

public final class JacksonExponent implements Callable<Object> {
  private final String number = "1234567891".repeat(60) + "e10000";

  @Override
  public Object call() {
    return NumberInput.parseBigDecimal(number).signum();
  }
}
