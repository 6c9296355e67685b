package joulegate.common;

import java.io.File;

/** Gives each test an empty temporary folder. */
public final class Folders {
  /** A worker's own. It is not the working folder, which in a build is the project's. */
  public static final File TEMPORARY =
      new File(System.getProperty("user.dir"), System.getProperty("joulegate.folder", "none"));

  private Folders() {}

  public static void empty(File folder) {
    File[] entries = folder.listFiles();
    for (File entry : entries == null ? new File[0] : entries) {
      empty(entry);
      entry.delete();
    }
  }
}
