package depot;

import java.util.List;

public final class Stock {
  private Stock() {}

  public static long value(List<Integer> prices, int taxPercent) {
    long sum = 0;
    for (int price : prices) {
      sum = (sum * 3 + price + price * taxPercent / 100) % 1_000_003;
    }
    return sum;
  }
}
