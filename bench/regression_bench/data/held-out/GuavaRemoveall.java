import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public final class GuavaRemoveall implements Callable<Object> {
  private final List<Integer> members = ids(0, 1_000);
  private final List<Integer> leavers = ids(500, 1_500);

  private static List<Integer> ids(int from, int to) {
    return IntStream.range(from, to).boxed().collect(Collectors.toList());
  }

  @Override
  public Object call() {
    SetMultimap<String, Integer> groups = HashMultimap.create();
    groups.putAll("staff", members);
    groups.get("staff").removeAll(leavers);
    return groups.size();
  }
}
