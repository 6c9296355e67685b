package joulegate.probe;

import java.io.File;
import java.nio.file.Path;
import java.util.regex.Pattern;
import joulegate.common.Folders;

/** Plays JUnit's temporary folder during the search. */
final class Scratch {
  /** The same in every run, so that a seed gives the same tests. */
  private static final File FOLDER = new File("/proc/self/cwd", Folders.TEMPORARY.getName());

  private static final String NAME = "(?!.*\\.\\.)[ -~&&[^/\\\\:*?\"<>|]]{0,80}";
  private static final Pattern PORTABLE_NAME = Pattern.compile(NAME);
  private static final Pattern INSIDE =
      Pattern.compile(
          "(" + Pattern.quote(FOLDER.getPath()) + "|" + Pattern.quote(Folders.TEMPORARY.getPath()) + ")(/" + NAME + ")*");

  private Scratch() {}

  static File file(String name) {
    // The folder itself is called ".", as its real name differs each time.
    if (name == null || name.isEmpty() || !PORTABLE_NAME.matcher(name).matches()) {
      Guard.forbid();
    }
    return new File(FOLDER, name);
  }

  static void empty() {
    Folders.empty(FOLDER);
  }

  /** A subclass could name one file and open another. */
  static boolean holds(Object place) {
    boolean isPlain = place instanceof Path || place instanceof File;
    return isPlain && place.getClass().getClassLoader() == null && INSIDE.matcher(place.toString()).matches();
  }
}
