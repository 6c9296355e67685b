package depot;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class CodesTest {
  @Test
  public void handlesASmallInput() {
    assertEquals(true, Codes.isValid("AB-123"));
  }

  @Test
  public void handlesADaysWork() {
    String[] codes = new String[1000];
    for (int i = 0; i < codes.length; i++) {
      codes[i] = (i % 2 == 0 ? "AB-" : "ab-") + (1000 + i) + "/blue";
    }
    int valid = 0;
    for (int i = 0; i < 1_000_000; i++) {
      valid += Codes.isValid(codes[i % codes.length]) ? 1 : 0;
    }
    assertEquals(500_000, valid);
  }
}
