package joulegate.runner;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import joulegate.common.Records;

/** Which tests to run. */
final class Plan {
  final List<String> classes = new ArrayList<>();
  final List<String> includedTags = new ArrayList<>();
  final List<String> excludedTags = new ArrayList<>();
  final List<String> suiteFiles = new ArrayList<>();
  final Set<String> watchedClasses = new HashSet<>();
  final Set<TestName> only = new LinkedHashSet<>();
  private final Map<String, Pattern> includedMethods = new HashMap<>();
  private final Map<String, Pattern> excludedMethods = new HashMap<>();
  private final Set<TestName> omitted = new HashSet<>();

  int callSize;

  static Plan read(Path file) throws IOException {
    Plan plan = new Plan();
    for (String line : new String(Files.readAllBytes(file), StandardCharsets.UTF_8).split("\n")) {
      if (!line.isEmpty()) {
        plan.add(Records.fields(line));
      }
    }
    return plan;
  }

  private void add(String[] fields) {
    switch (fields[0]) {
      case "class":
        classes.add(fields[1]);
        putPattern(includedMethods, fields[1], fields[2]);
        putPattern(excludedMethods, fields[1], fields[3]);
        break;
      case "call-size":
        callSize = Integer.parseInt(fields[1]);
        break;
      case "only":
        only.add(new TestName(fields[1], fields[2], fields[3]));
        break;
      case "omit":
        omitted.add(new TestName(fields[1], fields[2], fields[3]));
        break;
      case "include-tag":
        includedTags.add(fields[1]);
        break;
      case "exclude-tag":
        excludedTags.add(fields[1]);
        break;
      case "suite-file":
        suiteFiles.add(fields[1]);
        break;
      case "watch":
        watchedClasses.add(fields[1]);
        break;
      default:
        throw new IllegalArgumentException("unknown plan entry " + fields[0]);
    }
  }

  private static void putPattern(Map<String, Pattern> patterns, String root, String regex) {
    if (!regex.isEmpty()) {
      patterns.put(root, Pattern.compile(regex));
    }
  }

  /** Without those that cannot be loaded, which it reports as failed. */
  List<Class<?>> loadClasses(Events events) {
    List<Class<?>> linked = new ArrayList<>();
    for (String name : classes) {
      try {
        Class<?> loaded = Class.forName(name, false, Plan.class.getClassLoader());
        // Some versions of the engines pass over a class that does not link, in silence.
        loaded.getDeclaredMethods();
        linked.add(loaded);
      } catch (ClassNotFoundException | LinkageError error) {
        events.failed(TestName.ofClass(name), error);
      }
    }
    return linked;
  }

  boolean wants(TestName test) {
    Pattern included = includedMethods.get(test.root);
    Pattern excluded = excludedMethods.get(test.root);
    return (included == null || included.matcher(test.method).matches())
        && (excluded == null || !excluded.matcher(test.method).matches())
        && (only.isEmpty() || only.contains(test) || only.contains(wholeClassOf(test)))
        && !omitted.contains(test)
        && !omitted.contains(wholeClassOf(test));
  }

  private static TestName wholeClassOf(TestName test) {
    return new TestName(test.root, test.owner, "");
  }
}
