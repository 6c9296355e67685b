package joulegate.maven;

import java.io.File;
import java.util.HashMap;
import java.util.Map;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Finds the JDK on which Surefire would run a module's tests. */
final class Toolchains {
  private Toolchains() {}

  /** Its home; null if that is Maven's own. {@code surefire} holds the evaluated parameters. */
  static String homeFor(MavenProject project, Xpp3Dom surefire, MavenSession session, ToolchainManager manager) {
    String java = surefire.getChild("jvm").getValue();
    if (java == null) {
      Toolchain toolchain = find(project, surefire.getChild("jdkToolchain"), session, manager);
      java = toolchain == null ? null : toolchain.findTool("java");
    }
    File tools = java == null ? null : new File(java).getParentFile();
    return tools == null ? null : tools.getParent();
  }

  private static Toolchain find(
      MavenProject project, Xpp3Dom wanted, MavenSession session, ToolchainManager manager) {
    MavenSession forProject = session.clone();
    forProject.setCurrentProject(project);
    if (wanted == null) {
      return manager.getToolchainFromBuildContext("jdk", forProject);
    }
    Map<String, String> requirements = new HashMap<>();
    for (Xpp3Dom requirement : wanted.getChildren()) {
      requirements.put(requirement.getName(), requirement.getValue());
    }
    return manager.getToolchains(forProject, "jdk", requirements).stream().findFirst().orElse(null);
  }
}
