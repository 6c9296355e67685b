import java.util.Base64;
import java.util.Random;
import java.util.concurrent.Callable;
import org.yaml.snakeyaml.Yaml;

public final class SnakeyamlScalar implements Callable<Object> {
  private final Yaml yaml = new Yaml();
  private final String document;

  public SnakeyamlScalar() {
    byte[] certificate = new byte[1_500];
    new Random(1).nextBytes(certificate);
    document =
        "apiVersion: v1\nkind: Secret\nmetadata:\n  name: site\ndata:\n  tls.crt: "
            + Base64.getEncoder().encodeToString(certificate)
            + "\n";
  }

  @Override
  public Object call() {
    return yaml.load(document);
  }
}
