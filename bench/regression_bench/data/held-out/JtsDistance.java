import java.util.concurrent.Callable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

public final class JtsDistance implements Callable<Object> {
  private final Geometry first = circle(0, 0);
  private final Geometry second = circle(300, 100);

  private static Geometry circle(double x, double y) {
    return new GeometryFactory().createPoint(new Coordinate(x, y)).buffer(100, 50);
  }

  @Override
  public Object call() {
    return first.distance(second);
  }
}
