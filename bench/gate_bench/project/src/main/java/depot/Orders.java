package depot;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** It has no tests. */
public final class Orders {
  private Orders() {}

  public static List<String> withoutRepeats(List<String> orders) {
    Set<String> seen = new HashSet<>();
    List<String> kept = new ArrayList<>();
    for (String order : orders) {
      if (seen.add(order)) {
        kept.add(order);
      }
    }
    return kept;
  }
}
