package joulegate.maven;

import java.util.HashMap;
import java.util.Map;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;

/** Finds the goal with which a module's formatter rewrites its sources. */
final class Formatters {
  private Formatters() {}

  /** Null if no formatter runs in the build. Ask before the build is trimmed. */
  static String goalOf(MavenProject project) {
    Map<String, String> goals = new HashMap<>();
    goals.put("spotless-maven-plugin", "apply");
    goals.put("spring-javaformat-maven-plugin", "apply");
    goals.put("fmt-maven-plugin", "format");
    goals.put("formatter-maven-plugin", "format");
    for (Plugin plugin : project.getBuildPlugins()) {
      String goal = goals.get(plugin.getArtifactId());
      if (goal != null && !plugin.getExecutions().isEmpty()) {
        String version = plugin.getVersion() == null ? "" : ":" + plugin.getVersion();
        return plugin.getKey() + version + ":" + goal + "@" + plugin.getExecutions().get(0).getId();
      }
    }
    return null;
  }
}
