import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

public final class LangJoin implements Callable<Object> {
  private final int[] numbers = IntStream.range(0, 100).map(i -> i * 37).toArray();
  private final char[] letters = "abcdefghij".repeat(10).toCharArray();

  @Override
  public Object call() {
    return new String[] {StringUtils.join(numbers, ','), StringUtils.join(letters, ',')};
  }
}
