package depot;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class WeightsTest {
  @Test
  public void handlesADaysWork() {
    int[] grams = {120, 900, 480, 510, 75, 2000, 640, 30};
    int first = Weights.signature(grams);
    for (int i = 0; i < 4_000_000; i++) {
      assertEquals(first, Weights.signature(grams));
      grams[0] = 120 + (first >> 20);
    }
  }
}
