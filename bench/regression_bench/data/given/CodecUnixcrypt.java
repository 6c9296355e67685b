import java.util.concurrent.Callable;
import org.apache.commons.codec.digest.UnixCrypt;

public final class CodecUnixcrypt implements Callable<Object> {
  private String password = "parcel42"; // not final, or it would be a constant

  @Override
  public Object call() {
    return UnixCrypt.crypt(password, "xy");
  }
}
