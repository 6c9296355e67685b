import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Callable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.util.UniqueCoordinateArrayFilter;

public final class JtsUnique implements Callable<Object> {
  private final Coordinate[] points = new Coordinate[1_000];

  public JtsUnique() {
    Random random = new Random(1);
    Arrays.setAll(points, i -> new Coordinate(13 + random.nextDouble(), 52 + random.nextDouble()));
  }

  @Override
  public Object call() {
    return UniqueCoordinateArrayFilter.filterCoordinates(points).length;
  }
}
