package depot;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class ChecksumTest {
  @Test
  public void handlesASmallInput() {
    assertEquals(33, Checksum.of(new byte[] {2}));
  }

  @Test
  public void handlesADaysWork() {
    byte[] data = new byte[1000];
    new java.util.Random(1).nextBytes(data);
    long first = Checksum.of(data);
    for (int day = 0; day < 18_000; day++) {
      assertEquals(first, Checksum.of(data));
    }
  }
}
