package joulegate.maven;

import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Provider;
import javax.inject.Singleton;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Finds the JDK on which Surefire would run a module's tests. */
@Named("joulegate-toolchains")
@Singleton
public final class Toolchains implements MojoExecutionListener {
  private final Provider<ToolchainManager> manager;
  private final Map<String, Toolchain> chosen = new ConcurrentHashMap<>();

  @Inject
  public Toolchains(Provider<ToolchainManager> manager) {
    this.manager = manager;
  }

  /** Maven 4 tells which one a module has chosen only while a goal runs. */
  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) {
    Toolchain toolchain = manager.get().getToolchainFromBuildContext("jdk", event.getSession());
    if (toolchain != null) {
      chosen.put(event.getProject().getId(), toolchain);
    }
  }

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) {}

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}

  /** Its home; null if that is Maven's own. {@code surefire} holds the evaluated parameters. */
  String homeFor(MavenProject project, Xpp3Dom surefire, MavenSession session) {
    String java = surefire.getChild("jvm").getValue();
    if (java == null) {
      Xpp3Dom wanted = surefire.getChild("jdkToolchain");
      Toolchain toolchain = wanted == null ? chosen.get(project.getId()) : find(wanted, session);
      java = toolchain == null ? null : toolchain.findTool("java");
    }
    File tools = java == null ? null : new File(java).getParentFile();
    return tools == null ? null : tools.getParent();
  }

  private Toolchain find(Xpp3Dom wanted, MavenSession session) {
    Map<String, String> requirements = new HashMap<>();
    for (Xpp3Dom requirement : wanted.getChildren()) {
      requirements.put(requirement.getName(), requirement.getValue());
    }
    return manager.get().getToolchains(session, "jdk", requirements).stream().findFirst().orElse(null);
  }
}
