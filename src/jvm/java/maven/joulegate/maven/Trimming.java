package joulegate.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Cuts a build down to what makes classes, and lets it run in a copy of the checkout. */
final class Trimming {
  /** Plugins that only check, format, document, test or install git hooks. */
  private static final List<String> NOT_NEEDED =
      Arrays.asList(
          "animal-sniffer-maven-plugin",
          "apache-rat-plugin",
          "dependency-check-maven",
          "editorconfig-maven-plugin",
          "findbugs-maven-plugin",
          "fmt-maven-plugin",
          "forbiddenapis",
          "formatter-maven-plugin",
          "git-build-hook-maven-plugin",
          "git-code-format-maven-plugin",
          "githook-maven-plugin",
          "googleformatter-maven-plugin",
          "impsort-maven-plugin",
          "jacoco-maven-plugin",
          "japicmp-maven-plugin",
          "maven-checkstyle-plugin",
          "maven-enforcer-plugin",
          "maven-javadoc-plugin",
          "maven-pmd-plugin",
          "maven-surefire-plugin",
          "modernizer-maven-plugin",
          "prettier-maven-plugin",
          "revapi-maven-plugin",
          "sortpom-maven-plugin",
          "spotbugs-maven-plugin",
          "spotless-maven-plugin",
          "spring-javaformat-maven-plugin",
          "tidy-maven-plugin");

  private Trimming() {}

  static void trim(MavenProject project, Properties options) throws IOException {
    for (Plugin plugin : project.getBuildPlugins()) {
      String name = plugin.getArtifactId();
      if (NOT_NEEDED.contains(name) || plugin.getKey().equals("com.mycila:license-maven-plugin")) {
        plugin.setExecutions(new ArrayList<>());
      } else if (name.startsWith("git-commit-id-")) {
        configure(plugin, "failOnNoGitDirectory", "false");
        configure(plugin, "failOnUnableToExtractRepoInfo", "false");
        configure(plugin, "offline", "true");
      } else if (name.equals("buildnumber-maven-plugin")) {
        configure(plugin, "doCheck", "false");
        configure(plugin, "doUpdate", "false");
        configure(plugin, "revisionOnScmFailure", "unknown");
      }
    }
    Build build = project.getBuild();
    for (String output :
        Arrays.asList(build.getDirectory(), build.getOutputDirectory(), build.getTestOutputDirectory())) {
      unlink(Paths.get(output).normalize(), Paths.get(options.getProperty("joulegate.copy")));
    }
  }

  static MavenProject find(MavenSession session, String group, String artifact, String version) {
    for (MavenProject project : session.getProjects()) {
      if (project.getGroupId().equals(group)
          && project.getArtifactId().equals(artifact)
          && project.getVersion().equals(version)) {
        return project;
      }
    }
    return null;
  }

  /** The folder that holds the same classes as one of a module's artifacts, or null. */
  static String classFolder(MavenProject module, String type, String classifier) {
    if (type.equals("test-jar") || "tests".equals(classifier)) {
      return module.getBuild().getTestOutputDirectory();
    }
    boolean plain =
        (classifier == null || classifier.isEmpty()) && Arrays.asList("jar", "bundle", "ejb").contains(type);
    return plain && !isShaded(module) ? module.getBuild().getOutputDirectory() : null;
  }

  private static boolean isShaded(MavenProject module) {
    Plugin shade = module.getPlugin("org.apache.maven.plugins:maven-shade-plugin");
    return shade != null
        && shade.getExecutions().stream()
            .map(execution -> (Xpp3Dom) execution.getConfiguration())
            .anyMatch(configuration -> configuration != null && configuration.getChild("relocations") != null);
  }

  private static void configure(Plugin plugin, String parameter, String value) {
    for (PluginExecution execution : plugin.getExecutions()) {
      Xpp3Dom override = new Xpp3Dom("configuration");
      Description.append(override, parameter, value);
      execution.setConfiguration(Xpp3Dom.mergeXpp3Dom(override, (Xpp3Dom) execution.getConfiguration()));
    }
  }

  /** A folder that git ignores is a link to the user's. Output must neither come from there nor go there. */
  private static void unlink(Path output, Path copy) throws IOException {
    if (output.startsWith(copy) && !output.equals(copy)) {
      unlink(output.getParent(), copy);
      if (Files.isSymbolicLink(output)) {
        Files.delete(output);
      }
    }
  }
}
