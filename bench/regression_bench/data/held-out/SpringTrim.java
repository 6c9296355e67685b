import java.util.concurrent.Callable;
import org.springframework.util.StringUtils;

public final class SpringTrim implements Callable<Object> {
  private final String line = " ".repeat(8) + "The parcel came two days after the date that was given.\n";

  @Override
  public Object call() {
    return StringUtils.trimWhitespace(line);
  }
}
