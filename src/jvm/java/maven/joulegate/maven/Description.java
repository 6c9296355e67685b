package joulegate.maven;

import java.io.File;
import java.util.HashMap;
import java.util.Map;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** The built modules as XML, for src/project/description.cpp. */
final class Description {
  private final MavenSession session;
  private final RepositorySystem repositories;
  private final Toolchains toolchains;
  private final Xpp3Dom root = new Xpp3Dom("build");

  Description(MavenSession session, RepositorySystem repositories, Toolchains toolchains, boolean partial) {
    this.session = session;
    this.toolchains = toolchains;
    this.repositories = repositories;
    append(root, "partial", String.valueOf(partial));
    append(root, "localRepository", session.getLocalRepository().getBasedir());
    for (String name : session.getUserProperties().stringPropertyNames()) {
      append(root, "userProperty", session.getUserProperties().getProperty(name)).setAttribute("name", name);
    }
  }

  static Xpp3Dom append(Xpp3Dom parent, String name, String value) {
    Xpp3Dom child = new Xpp3Dom(name);
    child.setValue(value);
    parent.addChild(child);
    return child;
  }

  /** A module whose tests do not run has no {@code surefireExecutions}. {@code formatGoal} may be null. */
  void add(MavenProject project, Map<String, Xpp3Dom> surefireExecutions, Xpp3Dom coverage, String formatGoal)
      throws ExpressionEvaluationException, DependencyResolutionException {
    if (project.getPackaging().equals("pom")) {
      return;
    }
    Xpp3Dom module = new Xpp3Dom("module");
    append(module, "id", project.getGroupId() + ":" + project.getArtifactId());
    append(module, "directory", project.getBasedir().getPath());
    append(module, "buildDirectory", project.getBuild().getDirectory());
    append(module, "classes", project.getBuild().getOutputDirectory());
    append(module, "testClasses", project.getBuild().getTestOutputDirectory());
    project.getCompileSourceRoots().forEach(folder -> append(module, "source", folder));
    project.getTestCompileSourceRoots().forEach(folder -> append(module, "testSource", folder));
    project.getResources().forEach(resource -> append(module, "resource", resource.getDirectory()));
    project.getTestResources().forEach(resource -> append(module, "resource", resource.getDirectory()));

    Plugin runner = project.getPlugin(Settings.SUREFIRE);
    append(module, "surefireVersion", runner == null ? null : runner.getVersion());

    Map<String, String> versions = addClassPath(module, project);
    addLauncher(module, project, versions);
    Settings settings = new Settings(session, project);
    module.addChild(settings.testCompiler());
    module.addChild(settings.testCompilerOptions());
    for (Map.Entry<String, Xpp3Dom> execution : surefireExecutions.entrySet()) {
      if (module.getChild("surefire") != null) {
        append(module, "otherRun", "Surefire's execution " + execution.getKey());
        continue;
      }
      Xpp3Dom parameters = settings.surefire(execution.getValue());
      module.addChild(parameters);
      append(module, "toolchain", toolchains.homeFor(project, parameters, session));
    }
    File moduleInfo = new File(project.getBuild().getOutputDirectory(), "module-info.class");
    append(module, "isJavaModule", String.valueOf(moduleInfo.exists()));
    module.addChild(coverage);
    append(module, "formatGoal", formatGoal);
    root.addChild(module);
  }

  String toXml() {
    return root.toString();
  }

  /** Returns the version of each "group:artifact" on the test class path. */
  private Map<String, String> addClassPath(Xpp3Dom module, MavenProject project) {
    Map<String, String> versions = new HashMap<>();
    project.setArtifactFilter(artifact -> true); // It is still that of the last plugin that ran.
    for (Artifact artifact : project.getArtifacts()) {
      if (!artifact.getArtifactHandler().isAddedToClasspath() || artifact.getFile() == null) {
        continue;
      }
      String id = artifact.getGroupId() + ":" + artifact.getArtifactId();
      MavenProject upstream =
          Trimming.find(session, artifact.getGroupId(), artifact.getArtifactId(), artifact.getBaseVersion());
      String folder =
          upstream == null ? null : Trimming.classFolder(upstream, artifact.getType(), artifact.getClassifier());
      Xpp3Dom entry = append(module, "dependency", folder != null ? folder : artifact.getFile().getPath());
      entry.setAttribute("id", id);
      entry.setAttribute("type", artifact.getType());
      entry.setAttribute("classifier", artifact.hasClassifier() ? artifact.getClassifier() : "");
      entry.setAttribute("version", artifact.getBaseVersion());
      entry.setAttribute("module", String.valueOf(upstream != null));
      versions.put(id, artifact.getBaseVersion());
    }
    return versions;
  }

  private void addLauncher(Xpp3Dom module, MavenProject project, Map<String, String> versions)
      throws DependencyResolutionException {
    CollectRequest request = new CollectRequest();
    for (String coordinates : Engines.addedBySurefire(project.getPlugin(Settings.SUREFIRE), versions)) {
      request.addDependency(new Dependency(new DefaultArtifact(coordinates), "runtime"));
    }
    if (request.getDependencies().isEmpty()) {
      return;
    }
    request.setRepositories(project.getRemoteProjectRepositories());
    DependencyRequest everything = new DependencyRequest(request, null);
    for (ArtifactResult result :
        repositories.resolveDependencies(session.getRepositorySession(), everything).getArtifactResults()) {
      if (!versions.containsKey(result.getArtifact().getGroupId() + ":" + result.getArtifact().getArtifactId())) {
        append(module, "launcher", result.getArtifact().getFile().getPath());
      }
    }
  }
}
