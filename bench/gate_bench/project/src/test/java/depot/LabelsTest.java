package depot;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class LabelsTest {
  @Test
  public void handlesASmallInput() {
    assertEquals("1 x crate", Labels.of("crate", 1));
  }

  @Test
  public void handlesADaysWork() {
    String[] shelf = new String[1000];
    for (int i = 0; i < 3_000_000; i++) {
      shelf[i % shelf.length] = Labels.of("crate", i);
    }
    assertEquals("2999999 x crates", shelf[999]);
  }
}
