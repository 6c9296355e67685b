import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.hc.core5.util.TextUtils;

public final class HttpcoreHex implements Callable<Object> {
  private final byte[] digest = new byte[32];

  public HttpcoreHex() {
    new Random(1).nextBytes(digest);
  }

  @Override
  public Object call() {
    return TextUtils.toHexString(digest);
  }
}
