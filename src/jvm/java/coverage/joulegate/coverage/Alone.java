package joulegate.coverage;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import joulegate.common.Records;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICoverageNode;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.tools.ExecFileLoader;

/** Counts what each of several runs alone covers. */
public final class Alone {
  private Alone() {}

  /**
   * Takes a folder of classes, and a file with one record that names files of execution data. For each of those it
   * prints "alone", and the lines and the branches that would be lost without it.
   */
  public static void main(String[] arguments) throws IOException {
    String[] runs = Records.fields(Files.readAllLines(Paths.get(arguments[1])).get(0));
    Map<Long, int[]> hitters = new HashMap<>();
    for (String run : runs) {
      for (ExecutionData data : load(run)) {
        boolean[] probes = data.getProbes();
        int[] counts = hitters.computeIfAbsent(data.getId(), id -> new int[probes.length]);
        for (int i = 0; i < probes.length; i++) {
          counts[i] += probes[i] ? 1 : 0;
        }
      }
    }
    for (String run : runs) {
      int lines = 0;
      int branches = 0;
      for (ExecutionData data : load(run)) {
        File type = new File(arguments[0], data.getName() + ".class");
        if (type.isFile() && hasOwnProbe(data, hitters.get(data.getId()))) {
          ICoverageNode with = coverage(type, data, hitters.get(data.getId()), 0);
          ICoverageNode without = coverage(type, data, hitters.get(data.getId()), 1);
          lines += with.getLineCounter().getCoveredCount() - without.getLineCounter().getCoveredCount();
          branches += with.getBranchCounter().getCoveredCount() - without.getBranchCounter().getCoveredCount();
        }
      }
      System.out.print(Records.line("alone", lines, branches));
    }
  }

  private static Iterable<ExecutionData> load(String run) throws IOException {
    ExecFileLoader loader = new ExecFileLoader();
    loader.load(new File(run));
    return loader.getExecutionDataStore().getContents();
  }

  private static boolean hasOwnProbe(ExecutionData data, int[] hitters) {
    for (int i = 0; i < hitters.length; i++) {
      if (data.getProbes()[i] && hitters[i] == 1) {
        return true;
      }
    }
    return false;
  }

  /** Of all runs, with {@code removed} hits taken from each probe that {@code run} has hit. */
  private static ICoverageNode coverage(File type, ExecutionData run, int[] hitters, int removed)
      throws IOException {
    boolean[] probes = new boolean[hitters.length];
    for (int i = 0; i < probes.length; i++) {
      probes[i] = hitters[i] > (run.getProbes()[i] ? removed : 0);
    }
    ExecutionDataStore store = new ExecutionDataStore();
    store.put(new ExecutionData(run.getId(), run.getName(), probes));
    CoverageBuilder builder = new CoverageBuilder();
    new Analyzer(store, builder).analyzeAll(type);
    return builder.getBundle("");
  }
}
