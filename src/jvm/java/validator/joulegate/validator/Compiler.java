package joulegate.validator;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import joulegate.common.Records;

/** Compiles suites in memory. It stays warm between calls. */
final class Compiler {
  private static final long STACK_BYTES = 64L << 20;
  private static final Pattern CATEGORY = Pattern.compile("[^\\[\\n]*: \\[([a-z-]+)\\] ");

  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final CompilerFiles files;

  Compiler(long worker) {
    files = new CompilerFiles(javac.getStandardFileManager(null, null, null), new Classes(worker));
  }

  private static final class Source extends SimpleJavaFileObject {
    final int index;
    final String text;

    Source(int index, String text) {
      super(URI.create("memory:///" + index + ".java"), Kind.SOURCE);
      this.index = index;
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return !simpleName.endsWith("-info");
    }
  }

  /**
   * A record for each error, and for each warning about a source: "error" or "warning", the source's index (-1
   * for none), the line, and the message. That of a warning starts with its category in brackets.
   */
  String compile(String[] options, String[] sources) throws InterruptedException {
    StringBuilder errors = new StringBuilder();
    Thread thread = new Thread(null, () -> compile(options, sources, errors), "javac", STACK_BYTES);
    thread.setUncaughtExceptionHandler((failed, problem) -> errors.append(Records.line("error", -1, 0, problem)));
    thread.start();
    thread.join();
    return errors.toString();
  }

  private void compile(String[] options, String[] sources, StringBuilder errors) {
    List<Source> units = new ArrayList<>();
    for (String text : sources) {
      units.add(new Source(units.size(), text));
    }
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    javac.getTask(new StringWriter(), files, found, Arrays.asList(options), null, units).call();
    for (Diagnostic<? extends JavaFileObject> problem : found.getDiagnostics()) {
      int index = problem.getSource() instanceof Source ? ((Source) problem.getSource()).index : -1;
      boolean isError = problem.getKind() == Diagnostic.Kind.ERROR;
      if (isError || (index >= 0 && problem.getKind() != Diagnostic.Kind.NOTE)) {
        String message = (isError ? "" : category(problem)) + problem.getMessage(null).replaceAll("\\s+", " ");
        errors.append(Records.line(isError ? "error" : "warning", index, problem.getLineNumber(), message));
      }
    }
  }

  /** The API has no other way to it than the printed form. */
  private static String category(Diagnostic<?> warning) {
    // Older compilers print none for these two.
    String code = String.valueOf(warning.getCode());
    if (code.startsWith("compiler.warn.auxiliary.class")) {
      return "[auxiliaryclass] ";
    }
    if (code.startsWith("compiler.warn.override.varargs")) {
      return "[overrides] ";
    }
    Matcher found = CATEGORY.matcher(warning.toString());
    return "[" + (found.lookingAt() ? found.group(1) : "") + "] ";
  }

  /** All classes so far, in the form that SuiteRunner takes. */
  byte[] classes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (Map.Entry<String, ByteArrayOutputStream> entry : files.written.entrySet()) {
      out.writeUTF(entry.getKey());
      out.writeInt(entry.getValue().size());
      entry.getValue().writeTo(out);
    }
    return bytes.toByteArray();
  }
}
