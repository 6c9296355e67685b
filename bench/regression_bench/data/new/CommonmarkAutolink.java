import java.util.concurrent.Callable;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

public final class CommonmarkAutolink implements Callable<Object> {
  private final Parser parser = Parser.builder().build();
  private final HtmlRenderer renderer = HtmlRenderer.builder().build();
  private final String text = "check that the stock < 20 before the order goes out\n".repeat(300);

  @Override
  public Object call() {
    return renderer.render(parser.parse(text));
  }
}
