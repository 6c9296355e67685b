package depot;

import static org.junit.Assert.assertEquals;

import java.util.LinkedList;
import java.util.List;
import org.junit.Test;

public class StockTest {
  @Test
  public void handlesASmallInput() {
    assertEquals(119, Stock.value(java.util.Arrays.asList(100), 19));
  }

  @Test
  public void handlesADaysWork() {
    List<Integer> prices = new LinkedList<>();
    for (int i = 0; i < 1000; i++) {
      prices.add(i);
    }
    long first = Stock.value(prices, 19);
    for (int day = 0; day < 16_000; day++) {
      assertEquals(first, Stock.value(prices, 19));
    }
  }
}
