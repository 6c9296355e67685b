package depot;

/** Each scanner has a thread and a tally of its own. */
public final class Scanners {
  private Scanners() {}

  public static long tally(int parcels) {
    long sum = 1;
    for (int parcel = 0; parcel < parcels; parcel++) {
      sum = (sum * 31 + parcel) % 65_521;
    }
    return sum;
  }
}
