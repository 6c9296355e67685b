package joulegate.maven;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Finds the modules that changed files can affect, and drops from the build all that those do not need. */
final class Selection {
  private final List<MavenProject> projects;
  private final Map<MavenProject, Set<MavenProject>> upstream = new HashMap<>();
  private final Map<MavenProject, Set<MavenProject>> downstream = new HashMap<>();
  private final Map<MavenProject, Set<Path>> foreignInputs = new HashMap<>();

  private Selection(MavenSession session) {
    projects = session.getProjects();
    for (MavenProject project : projects) {
      upstream.put(project, new HashSet<>(session.getProjectDependencyGraph().getUpstreamProjects(project, false)));
      downstream.put(project, new HashSet<>());
      foreignInputs.put(project, new HashSet<>());
      noteInputs(project);
    }
    upstream.forEach((project, needed) -> needed.forEach(other -> downstream.get(other).add(project)));
  }

  /** Returns the affected modules, in the build's order: all of them if nothing is known to have changed. */
  static List<MavenProject> narrow(MavenSession session, List<String> changed) {
    Selection selection = new Selection(session);
    Set<MavenProject> touched = new HashSet<>();
    for (String file : changed) {
      touched.addAll(selection.readersOf(Paths.get(file)));
    }
    List<MavenProject> affected = selection.closure(touched, selection.downstream);
    if (affected.stream().allMatch(project -> project.getPackaging().equals("pom"))) {
      return session.getProjects();
    }
    List<MavenProject> needed = selection.closure(affected, selection.upstream);
    for (MavenProject project : needed) {
      if (!affected.contains(project) && needed.stream().noneMatch(other -> usesTestsOf(other, project))) {
        project.getProperties().setProperty("maven.test.skip", "true");
      }
    }
    session.setProjects(needed);
    return affected;
  }

  private static boolean usesTestsOf(MavenProject user, MavenProject other) {
    return user.getDependencies().stream()
        .filter(dependency -> dependency.getArtifactId().equals(other.getArtifactId()))
        .anyMatch(dependency -> dependency.getType().equals("test-jar") || dependency.getClassifier() != null);
  }

  /** A file outside every module with code could be read by any. */
  private Collection<MavenProject> readersOf(Path file) {
    MavenProject owner = null;
    List<MavenProject> readers = new ArrayList<>();
    for (MavenProject project : projects) {
      if (file.startsWith(folderOf(project)) && (owner == null || folderOf(project).startsWith(folderOf(owner)))) {
        owner = project;
      }
      if (foreignInputs.get(project).stream().anyMatch(file::startsWith)) {
        readers.add(project);
      }
    }
    if (owner == null || owner.getPackaging().equals("pom")) {
      return projects;
    }
    readers.add(owner);
    return readers;
  }

  private static Path folderOf(MavenProject project) {
    return project.getBasedir().toPath().normalize();
  }

  private void noteInputs(MavenProject project) {
    notePath(project, project.getBuild().getSourceDirectory());
    notePath(project, project.getBuild().getTestSourceDirectory());
    project.getResources().forEach(resource -> notePath(project, resource.getDirectory()));
    project.getTestResources().forEach(resource -> notePath(project, resource.getDirectory()));
    project.getDependencies().forEach(dependency -> notePath(project, dependency.getSystemPath()));
    for (Plugin plugin : project.getBuildPlugins()) {
      for (PluginExecution execution : plugin.getExecutions()) {
        noteSettings(project, (Xpp3Dom) execution.getConfiguration());
      }
    }
  }

  /** Maven's own graph lacks what settings name, such as an annotation processor or a folder of schemas. */
  private void noteSettings(MavenProject project, Xpp3Dom setting) {
    if (setting == null) {
      return;
    }
    notePath(project, setting.getValue());
    for (MavenProject other : projects) {
      if (other != project && names(setting, other)) {
        upstream.get(project).add(other);
      }
    }
    for (Xpp3Dom child : setting.getChildren()) {
      noteSettings(project, child);
    }
  }

  private static boolean names(Xpp3Dom setting, MavenProject module) {
    String value = setting.getValue();
    return value != null
        && (setting.getName().equals("artifactId")
            ? value.equals(module.getArtifactId())
            : (value + ":").startsWith(module.getGroupId() + ":" + module.getArtifactId() + ":"));
  }

  private void notePath(MavenProject project, String text) {
    if (text == null || !text.contains("/") || text.equals("/")) {
      return;
    }
    try {
      Path path = folderOf(project).resolve(text).normalize();
      if (path.startsWith(folderOf(project))) {
        return;
      }
      foreignInputs.get(project).add(path);
      for (MavenProject other : projects) {
        if (path.startsWith(other.getBuild().getDirectory())) {
          upstream.get(project).add(other);
        }
      }
    } catch (InvalidPathException notAPath) {
      return;
    }
  }

  private List<MavenProject> closure(Collection<MavenProject> start, Map<MavenProject, Set<MavenProject>> edges) {
    Set<MavenProject> reached = new HashSet<>();
    for (Deque<MavenProject> pending = new ArrayDeque<>(start); !pending.isEmpty(); ) {
      MavenProject next = pending.pop();
      if (reached.add(next)) {
        pending.addAll(edges.getOrDefault(next, Collections.emptySet()));
      }
    }
    List<MavenProject> ordered = new ArrayList<>(projects);
    ordered.retainAll(reached);
    return ordered;
  }
}
