import java.util.concurrent.Callable;
import org.apache.commons.text.similarity.LevenshteinDistance;

public final class TextLevenshtein implements Callable<Object> {
  private final LevenshteinDistance distance = new LevenshteinDistance(3);
  private final String left = "The parcel is late. ".repeat(5);
  private final String right = "Invoices are unpaid.".repeat(5);

  @Override
  public Object call() {
    return distance.apply(left, right);
  }
}
