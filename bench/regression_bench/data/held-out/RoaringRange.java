import java.util.Random;
import java.util.concurrent.Callable;
import org.roaringbitmap.RoaringBitSet;

public final class RoaringRange implements Callable<Object> {
  private final RoaringBitSet rows = new RoaringBitSet();

  public RoaringRange() {
    new Random(1).ints(0, 1_000_000).distinct().limit(10_000).forEach(rows::set);
  }

  @Override
  public Object call() {
    return rows.get(500_000, 501_000).cardinality();
  }
}
