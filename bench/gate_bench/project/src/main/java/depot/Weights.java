package depot;

public final class Weights {
  private Weights() {}

  public static int signature(int[] grams) {
    int sum = 1;
    for (int each : grams) {
      sum = (sum * 31 + each) % 65_521;
    }
    return sum;
  }
}
