import java.util.concurrent.Callable;
import okio.Buffer;
import okio.ByteString;

public final class OkioElement implements Callable<Object> {
  private static final String RECORD =
      "{\"id\":1042,\"title\":\"Late delivery\","
          + "\"text\":\"The parcel came two days after the date that was promised, but undamaged.\"},";
  private final ByteString ends = ByteString.encodeUtf8("\"\\");
  private final Buffer json = new Buffer().writeUtf8(RECORD.repeat(100));

  @Override
  public Object call() {
    int found = 0;
    for (long at = json.indexOfElement(ends); at >= 0; at = json.indexOfElement(ends, at + 1)) {
      found++;
    }
    return found;
  }
}
