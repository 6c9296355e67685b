import java.util.concurrent.Callable;
import org.apache.commons.codec.language.MatchRatingApproachEncoder;

public final class OkCodecMatchrating implements Callable<Object> {
  private final MatchRatingApproachEncoder encoder = new MatchRatingApproachEncoder();

  @Override
  public Object call() {
    return encoder.encode("Featherstone");
  }
}
