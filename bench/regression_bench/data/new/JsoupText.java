import java.util.concurrent.Callable;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

public final class JsoupText implements Callable<Object> {
  private final Element page =
      Jsoup.parse("<p>The parcel left <a href=depot>the depot</a> on Monday.</p>\n".repeat(100)).body();

  @Override
  public Object call() {
    return page.text();
  }
}
