import java.util.concurrent.Callable;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

public final class JsoupClone implements Callable<Object> {
  private final Element thread =
      Jsoup.parse("<div class=reply><p>I agree.</p>".repeat(200), "https://example.com/").body();

  @Override
  public Object call() {
    return thread.clone().childNodeSize();
  }
}
