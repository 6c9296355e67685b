import com.google.zxing.common.BitArray;
import java.util.Random;
import java.util.concurrent.Callable;

public final class ZxingReverse implements Callable<Object> {
  private final BitArray row = new BitArray(1_080);

  public ZxingReverse() {
    new Random(1).ints(700, 0, row.getSize()).forEach(row::set);
  }

  @Override
  public Object call() {
    row.reverse();
    return row.getBitArray();
  }
}
