import java.util.concurrent.Callable;
import org.apache.commons.lang3.StringUtils;

public final class LangNormalizespace implements Callable<Object> {
  private final String prose = "The parcel left the depot on Monday.  It is late. ".repeat(4);

  @Override
  public Object call() {
    return StringUtils.normalizeSpace(prose);
  }
}
