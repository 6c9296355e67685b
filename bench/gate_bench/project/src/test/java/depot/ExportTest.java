package depot;

import static org.junit.Assert.assertEquals;

import java.io.File;
import java.io.IOException;
import org.junit.Test;

public class ExportTest {
  @Test
  public void handlesADaysWork() throws IOException {
    File file = File.createTempFile("export", ".csv");
    Export.write(file, 1_500_000);
    assertEquals(19_888_890, file.length());
    file.delete();
  }
}
