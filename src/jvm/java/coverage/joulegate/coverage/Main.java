package joulegate.coverage;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import joulegate.common.Records;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ICoverageNode;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.tools.ExecFileLoader;

/** Counts covered lines and branches as the report goal of JaCoCo's Maven plugin does. */
public final class Main {
  private Main() {}

  /**
   * The first argument is a file with one record that names classes. The others are groups, each ended by "--": a
   * folder of classes, a file with one record of the class files to leave out, then files of execution data.
   *
   * <p>For each group it prints "lines" for each named class, then "coverage" and four counts; or "error" and
   * the cause.
   */
  public static void main(String[] arguments) throws IOException {
    Set<String> named = recordIn(arguments[0]);
    int start = 1;
    for (int end = start; end < arguments.length; end++) {
      if (arguments[end].equals("--")) {
        String[] executionData = Arrays.copyOfRange(arguments, start + 2, end);
        String answer = count(new File(arguments[start]), recordIn(arguments[start + 1]), executionData, named);
        System.out.write(answer.getBytes(StandardCharsets.UTF_8));
        start = end + 1;
      }
    }
    System.out.flush();
  }

  private static Set<String> recordIn(String file) throws IOException {
    return new HashSet<>(Arrays.asList(Records.fields(Files.readAllLines(Paths.get(file)).get(0))));
  }

  private static String count(File classes, Set<String> leftOut, String[] executionData, Set<String> named) {
    try {
      CoverageBuilder coverage = load(classes, leftOut, executionData);
      return lines(coverage, named) + Records.line(withCounts(coverage.getBundle(""), "coverage").toArray());
    } catch (IOException | RuntimeException error) {
      String cause = error.getCause() == null ? "" : " " + error.getCause().getMessage();
      return Records.line("error", error.getMessage() + cause);
    }
  }

  private static CoverageBuilder load(File classes, Set<String> leftOut, String[] executionData) throws IOException {
    ExecFileLoader loader = new ExecFileLoader();
    for (String file : executionData) {
      loader.load(new File(file));
    }
    CoverageBuilder builder = new CoverageBuilder();
    analyze(new Analyzer(loader.getExecutionDataStore(), builder), classes, leftOut);
    return builder;
  }

  /** The four counts of a class's source file, its name, then each line that has code and JaCoCo's status of it. */
  private static String lines(CoverageBuilder coverage, Set<String> named) {
    StringBuilder text = new StringBuilder();
    Map<String, ISourceFileCoverage> sources = new HashMap<>();
    for (ISourceFileCoverage source : coverage.getSourceFiles()) {
      sources.put(source.getPackageName() + "/" + source.getName(), source);
    }
    for (IClassCoverage type : coverage.getClasses()) {
      ISourceFileCoverage source = sources.get(type.getPackageName() + "/" + type.getSourceFileName());
      String name = type.getName().replace('/', '.');
      if (source == null || !named.contains(name)) {
        continue;
      }
      List<Object> fields = withCounts(source, "lines");
      fields.add(name);
      for (int line = source.getFirstLine(); line <= source.getLastLine(); line++) {
        if (source.getLine(line).getStatus() != ICounter.EMPTY) {
          Collections.addAll(fields, line, source.getLine(line).getStatus());
        }
      }
      text.append(Records.line(fields.toArray()));
    }
    return text.toString();
  }

  private static void analyze(Analyzer analyzer, File file, Set<String> leftOut) throws IOException {
    File[] children = file.listFiles();
    if (children == null) {
      if (file.getName().endsWith(".class") && !leftOut.contains(file.getPath())) {
        analyzer.analyzeAll(file);
      }
    } else if (!file.getName().equals("META-INF")) { // its versions of a class would clash with the first
      for (File child : children) {
        analyze(analyzer, child, leftOut);
      }
    }
  }

  private static List<Object> withCounts(ICoverageNode node, String kind) {
    List<Object> fields = new ArrayList<>(Collections.singleton(kind));
    for (ICounter counter : Arrays.asList(node.getLineCounter(), node.getBranchCounter())) {
      Collections.addAll(fields, counter.getCoveredCount(), counter.getTotalCount());
    }
    return fields;
  }
}
