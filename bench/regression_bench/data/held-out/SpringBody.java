import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.util.concurrent.Callable;
import javax.servlet.ReadListener;
import javax.servlet.ServletInputStream;
import javax.servlet.http.HttpServletRequest;
import org.springframework.web.util.ContentCachingRequestWrapper;

public final class SpringBody implements Callable<Object> {
  private final byte[] body = "{\"item\":\"A-1042\",\"quantity\":12},".repeat(250).getBytes();
  private final byte[] block = new byte[4_096];
  private final HttpServletRequest request =
      (HttpServletRequest)
          Proxy.newProxyInstance(
              SpringBody.class.getClassLoader(),
              new Class<?>[] {HttpServletRequest.class},
              (proxy, method, arguments) ->
                  switch (method.getName()) {
                    case "getContentLength" -> body.length;
                    case "getInputStream" -> new Body(body);
                    default -> null;
                  });

  @Override
  public Object call() throws IOException {
    ContentCachingRequestWrapper wrapper = new ContentCachingRequestWrapper(request);
    InputStream stream = wrapper.getInputStream();
    while (stream.read(block) >= 0) {}
    return wrapper.getContentAsByteArray();
  }

  private static final class Body extends ServletInputStream {
    private final ByteArrayInputStream bytes;

    Body(byte[] content) {
      bytes = new ByteArrayInputStream(content);
    }

    @Override
    public int read() {
      return bytes.read();
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      return bytes.read(target, offset, length);
    }

    @Override
    public boolean isFinished() {
      return bytes.available() == 0;
    }

    @Override
    public boolean isReady() {
      return true;
    }

    @Override
    public void setReadListener(ReadListener listener) {}
  }
}
