package joulegate.javac;

import javax.tools.ToolProvider;

/** Runs javac once for each argument file, as only its first run in a JVM is dear. It stops at a failure. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    for (String file : arguments) {
      if (ToolProvider.getSystemJavaCompiler().run(null, null, null, file) != 0) {
        System.exit(1);
      }
    }
  }
}
