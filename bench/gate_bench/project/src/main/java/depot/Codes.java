package depot;

import java.util.regex.Pattern;

public final class Codes {
  private static final String FORM = "[A-Z]{2}-\\d{3,6}(/[a-z]+)?";
  private static final Pattern CODE = Pattern.compile(FORM);

  private Codes() {}

  public static boolean isValid(String code) {
    return CODE.matcher(code).matches();
  }
}
