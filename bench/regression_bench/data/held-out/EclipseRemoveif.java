import java.util.Random;
import java.util.concurrent.Callable;
import org.eclipse.collections.impl.list.mutable.primitive.BooleanArrayList;

public final class EclipseRemoveif implements Callable<Object> {
  private final boolean[] flags = new boolean[1_000];

  public EclipseRemoveif() {
    Random random = new Random(1);
    for (int i = 0; i < flags.length; i++) {
      flags[i] = random.nextBoolean();
    }
  }

  @Override
  public Object call() {
    BooleanArrayList list = BooleanArrayList.newListWith(flags);
    list.removeIf(flag -> flag);
    return list.size();
  }
}
