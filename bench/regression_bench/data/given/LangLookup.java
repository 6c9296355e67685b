import java.util.concurrent.Callable;
import org.apache.commons.lang3.StringEscapeUtils;

public final class LangLookup implements Callable<Object> {
  private final String prose = "The parcel left Smith & Sons on Monday, too late. ".repeat(20);

  @Override
  public Object call() {
    return StringEscapeUtils.escapeHtml4(prose);
  }
}
