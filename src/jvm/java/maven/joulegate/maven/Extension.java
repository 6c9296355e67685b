package joulegate.maven;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Paths;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.resolution.DependencyResolutionException;

/**
 * Runs inside the project's Maven: trims the build before it starts, and describes the modules after it ends.
 * Only then are the source folders and properties known that plugins add on the way.
 */
@Named("joulegate")
@Singleton
public final class Extension extends AbstractMavenLifecycleParticipant {
  private final RepositorySystem repositories;
  private final Toolchains toolchains;
  private final LifecycleExecutor lifecycle;
  private final Map<MavenProject, Map<String, Xpp3Dom>> surefireExecutions = new IdentityHashMap<>();
  private final Map<MavenProject, String> formatGoals = new IdentityHashMap<>();
  private final Map<MavenProject, Xpp3Dom> coverages = new IdentityHashMap<>();
  private List<MavenProject> affected;
  private boolean partial;

  @Inject
  public Extension(RepositorySystem repositories, Toolchains toolchains, LifecycleExecutor lifecycle) {
    this.lifecycle = lifecycle;
    this.toolchains = toolchains;
    this.repositories = repositories;
  }

  @Override
  public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
    for (MavenProject project : session.getProjects()) {
      try {
        Settings settings = new Settings(session, project);
        surefireExecutions.put(project, settings.surefireExecutions());
        coverages.put(project, settings.coverage());
        formatGoals.put(project, Formatters.goalOf(project));
        Trimming.trim(project, session.getUserProperties());
      } catch (IOException | ExpressionEvaluationException e) {
        throw new MavenExecutionException("Cannot prepare " + project.getId() + ": " + e.getMessage(), e);
      }
    }
    long modules = countWithCode(session.getProjects());
    try {
      affected =
          Selection.narrow(
              session, Files.readAllLines(Paths.get(session.getUserProperties().getProperty("joulegate.changed"))));
    } catch (IOException | InvalidPathException unreadableName) {
      affected = session.getProjects();
    }
    partial = countWithCode(affected) < modules;
    Packaging.enableIfNeeded(session, lifecycle);
  }

  private static long countWithCode(List<MavenProject> projects) {
    return projects.stream().filter(project -> !project.getPackaging().equals("pom")).count();
  }

  @Override
  public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
    if (session.getResult().hasExceptions()) {
      return;
    }
    try {
      Description description = new Description(session, repositories, toolchains, partial);
      for (MavenProject project : affected) {
        description.add(
            project, surefireExecutions.get(project), coverages.get(project), formatGoals.get(project));
      }
      Files.write(
          Paths.get(session.getUserProperties().getProperty("joulegate.description")),
          description.toXml().getBytes(StandardCharsets.UTF_8));
    } catch (IOException | ExpressionEvaluationException | DependencyResolutionException e) {
      throw new MavenExecutionException("Cannot set up the tests: " + e.getMessage(), e);
    }
  }
}
