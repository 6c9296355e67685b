import java.util.concurrent.Callable;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

public final class JsoupWrap implements Callable<Object> {
  private final Element list = Jsoup.parse("<p>An entry.</p>".repeat(1_000)).body();
  private final Element wrapper = new Element("div");

  @Override
  public Object call() {
    wrapper.insertChildren(0, list.childNodes());
    list.insertChildren(0, wrapper.childNodes());
    return list.childNodeSize();
  }
}
