import java.util.concurrent.Callable;
import org.apache.hc.core5.net.InetAddressUtils;

public final class HttpcoreIpv6 implements Callable<Object> {
  private String host = "api.example.com"; // not final, or it would be a constant

  @Override
  public Object call() {
    return InetAddressUtils.isIPv6Address(host);
  }
}
