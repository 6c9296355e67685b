import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.util.concurrent.Callable;

public final class GsonTree implements Callable<Object> {
  private final Gson gson = new Gson();
  private final JsonElement tree =
      JsonParser.parseString("[" + "{id: 7, name: parcel, tags: [late, heavy]},".repeat(99) + "{id: 8}]");

  @Override
  public Object call() {
    return gson.fromJson(tree, JsonElement.class).getAsJsonArray().size();
  }
}
