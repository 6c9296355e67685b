package depot;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

public final class Export {
  private Export() {}

  public static void write(File file, int rows) throws IOException {
    try (OutputStream out = new BufferedOutputStream(new FileOutputStream(file))) {
      for (int row = 0; row < rows; row++) {
        out.write(("crate," + row + "\n").getBytes(StandardCharsets.UTF_8));
      }
    }
  }
}
