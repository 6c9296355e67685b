import java.util.concurrent.Callable;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;

public final class JodaZoneid implements Callable<Object> {
  private final DateTimeFormatter format = DateTimeFormat.forPattern("yyyy-MM-dd HH:mm ZZZ");

  @Override
  public Object call() {
    return format.parseMillis("2015-08-21 09:30 Europe/London");
  }
}
