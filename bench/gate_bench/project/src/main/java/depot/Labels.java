package depot;

public final class Labels {
  private Labels() {}

  public static String of(String name, int count) {
    StringBuilder text = new StringBuilder(32);
    text.append(count).append(" x ").append(name);
    if (count > 1) {
      text.append('s');
    }
    return text.toString();
  }
}
