package depot;

public final class Checksum {
  private Checksum() {}

  public static long of(byte[] data) {
    long sum = 1;
    for (int i = 0; i < data.length; i++) {
      sum = (sum * 31 + data[i]) % 65_521;
    }
    return sum;
  }
}
