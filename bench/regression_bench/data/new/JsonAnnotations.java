import java.util.concurrent.Callable;
import org.json.JSONObject;

public final class JsonAnnotations implements Callable<Object> {
  private final Parcel parcel = new Parcel();

  public static final class Parcel {
    public int getId() {
      return 7;
    }

    public String getSender() {
      return "Smith";
    }

    public String getTown() {
      return "Leeds";
    }

    public double getWeight() {
      return 2.5;
    }

    public boolean isLate() {
      return true;
    }
  }

  @Override
  public Object call() {
    return new JSONObject(parcel).length();
  }
}
