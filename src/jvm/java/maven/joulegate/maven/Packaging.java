package joulegate.maven;

import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.Build;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Lets a build go on to the package phase where it must. */
final class Packaging {
  private static final String ADDS_MODULE_INFO_TO_JAR = "org.moditect:moditect-maven-plugin";
  private static final List<String> LATE_PHASES = Arrays.asList("test", "prepare-package", "package");

  private Packaging() {}

  /** That is where build_args ask for it, or a module needs another's jar. */
  static void enableIfNeeded(MavenSession session, LifecycleExecutor lifecycle) {
    List<String> goals = new ArrayList<>(session.getGoals());
    boolean isAskedFor = goals.remove("package");
    if (!isAskedFor && session.getProjects().stream().noneMatch(module -> needsJar(session, module))) {
      return;
    }
    goals.replaceAll(goal -> goal.equals("process-test-classes") ? "package" : goal);
    session.getRequest().setGoals(goals);
    for (MavenProject module : session.getProjects()) {
      if (!isAskedFor && session.getProjectDependencyGraph().getDownstreamProjects(module, false).isEmpty()) {
        dropLatePhases(module, session, lifecycle);
      }
    }
  }

  /** Only the plan knows the phase of an execution that names none. */
  private static void dropLatePhases(MavenProject module, MavenSession session, LifecycleExecutor lifecycle) {
    MavenSession forModule = session.clone();
    forModule.setCurrentProject(module);
    List<MojoExecution> plan;
    try {
      plan = lifecycle.calculateExecutionPlan(forModule, false, "package").getMojoExecutions();
    } catch (Exception builtByThisBuildOrReportedByIt) {
      return;
    }
    for (MojoExecution step : plan) {
      Plugin plugin = module.getPlugin(step.getPlugin().getKey());
      if (plugin != null && LATE_PHASES.contains(step.getLifecyclePhase())) {
        plugin.getExecutions().stream()
            .filter(execution -> execution.getId().equals(step.getExecutionId()))
            .forEach(execution -> execution.getGoals().remove(step.getGoal()));
      }
    }
  }

  private static boolean needsJar(MavenSession session, MavenProject module) {
    for (Dependency dependency : module.getDependencies()) {
      MavenProject upstream =
          Trimming.find(session, dependency.getGroupId(), dependency.getArtifactId(), dependency.getVersion());
      if (upstream != null
          && !dependency.getType().equals("pom")
          && (Trimming.classFolder(upstream, dependency.getType(), dependency.getClassifier()) == null
              || (hasModuleInfo(module) && upstream.getPlugin(ADDS_MODULE_INFO_TO_JAR) != null))) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasModuleInfo(MavenProject module) {
    Build build = module.getBuild();
    return Files.exists(Paths.get(build.getSourceDirectory(), "module-info.java"))
        || Files.exists(Paths.get(build.getTestSourceDirectory(), "module-info.java"));
  }
}
