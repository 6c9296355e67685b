import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

public final class LangRemoveelements implements Callable<Object> {
  private final int[] ids = IntStream.range(0, 10_000).toArray();
  private final int[] removed = IntStream.range(0, 1_000).map(i -> i * 10).toArray();

  @Override
  public Object call() {
    return ArrayUtils.removeElements(ids, removed);
  }
}
