package depot;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class ScannersTest {
  @Test
  public void handlesADaysWork() throws InterruptedException {
    long[] tallies = new long[8];
    Thread[] scanners = new Thread[tallies.length];
    for (int i = 0; i < scanners.length; i++) {
      int own = i;
      scanners[i] = new Thread(() -> tallies[own] = Scanners.tally(2_250_000));
      scanners[i].start();
    }
    for (Thread scanner : scanners) {
      scanner.join();
    }
    assertEquals(tallies[0], tallies[7]);
  }
}
