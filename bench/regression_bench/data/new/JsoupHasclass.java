import java.util.concurrent.Callable;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

public final class JsoupHasclass implements Callable<Object> {
  private final Element page = Jsoup.parse("<p class='card wide sold-out'>An entry.</p>".repeat(200)).body();

  @Override
  public Object call() {
    return page.getElementsByClass("wide").size();
  }
}
