import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.collections4.IteratorUtils;

public final class CollIteratorchain implements Callable<Object> {
  private final List<Integer> items = List.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);

  @Override
  public Object call() {
    Iterator<Integer> chain = items.iterator();
    for (int depth = 0; depth < 10; depth++) {
      chain = IteratorUtils.chainedIterator(chain, items.iterator());
    }
    int sum = 0;
    while (chain.hasNext()) {
      sum += chain.next();
    }
    return sum;
  }
}
