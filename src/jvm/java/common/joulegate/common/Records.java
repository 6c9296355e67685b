package joulegate.common;

/** The one form in which Java and C++ talk: see records.hpp. Every jar has a copy of this class. */
public final class Records {
  private Records() {}

  /** With its line end. */
  public static String line(Object... fields) {
    StringBuilder line = new StringBuilder();
    for (Object field : fields) {
      String text = String.valueOf(field);
      line.append(field instanceof Number ? text : escaped(text));
      line.append('\t');
    }
    line.setCharAt(line.length() - 1, '\n');
    return line.toString();
  }

  private static String escaped(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '%' || text.charAt(i) < ' ') {
        return text.replace("%", "%25").replace("\t", "%09").replace("\n", "%0A").replace("\r", "%0D");
      }
    }
    return text;
  }

  public static String[] fields(String line) {
    String[] fields = line.split("\t", -1);
    for (int i = 0; i < fields.length; i++) {
      fields[i] =
          fields[i].replace("%09", "\t").replace("%0A", "\n").replace("%0D", "\r").replace("%25", "%");
    }
    return fields;
  }
}
