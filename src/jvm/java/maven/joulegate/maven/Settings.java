package joulegate.maven;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** A plugin's parameters as the plugin would get them: from its configuration, else from their properties. */
final class Settings {
  static final String SUREFIRE = "org.apache.maven.plugins:maven-surefire-plugin";
  private static final String JACOCO = "org.jacoco:jacoco-maven-plugin";

  // Each is "parameter=property", or a parameter that has no property.
  private static final List<String> SKIPS =
      Arrays.asList("skip=maven.test.skip", "skipTests=skipTests", "skipExec=maven.test.skip.exec");
  private static final List<String> SUREFIRE_PARAMETERS =
      Arrays.asList(
          "additionalClasspathElements=maven.test.additionalClasspath",
          "argLine=argLine",
          "classpathDependencyExcludes=maven.test.dependency.excludes",
          "enableAssertions=enableAssertions",
          "environmentVariables",
          "excludedGroups=excludedGroups",
          "excludes=surefire.excludes",
          "excludesFile=surefire.excludesFile",
          "forkCount=forkCount",
          "groups=groups",
          "includes=surefire.includes",
          "includesFile=surefire.includesFile",
          "jdkToolchain",
          "jvm=jvm",
          "properties",
          "reuseForks=reuseForks",
          "suiteXmlFiles=surefire.suiteXmlFiles",
          "systemProperties",
          "systemPropertiesFile=surefire.systemPropertiesFile",
          "systemPropertyVariables",
          "test=test",
          "useModulePath=surefire.useModulePath",
          "workingDirectory");
  private static final List<String> COMPILER_PARAMETERS =
      Arrays.asList(
          "testRelease=maven.compiler.testRelease",
          "release=maven.compiler.release",
          "testSource=maven.compiler.testSource",
          "source=maven.compiler.source");
  private static final List<String> COMPILER_OPTIONS =
      Arrays.asList(
          "compilerArgs",
          "compilerArgument",
          "compilerArguments",
          "failOnWarning=maven.compiler.failOnWarning",
          "showDeprecation=maven.compiler.showDeprecation",
          "showWarnings=maven.compiler.showWarnings",
          "testCompilerArgument",
          "testCompilerArguments");

  private final MavenProject project;
  private final PluginParameterExpressionEvaluator evaluator;

  Settings(MavenSession session, MavenProject project) {
    this.project = project;
    MavenSession forProject = session.clone();
    forProject.setCurrentProject(project);
    evaluator = new PluginParameterExpressionEvaluator(forProject, new MojoExecution(new MojoDescriptor()));
  }

  /** The configurations of the executions that run tests, by their ids and in their order. */
  Map<String, Xpp3Dom> surefireExecutions() throws ExpressionEvaluationException {
    Map<String, Xpp3Dom> running = new LinkedHashMap<>();
    Plugin plugin = project.getPlugin(SUREFIRE);
    if (plugin == null) {
      return running;
    }
    for (PluginExecution execution : plugin.getExecutions()) {
      Xpp3Dom configuration = configurationOf(execution);
      if (execution.getGoals().contains("test")
          && (execution.getPhase() == null || execution.getPhase().equals("test"))
          && Arrays.stream(evaluate("skips", configuration, SKIPS).getChildren())
              .noneMatch(skip -> Boolean.parseBoolean(skip.getValue()))) {
        running.put(execution.getId(), configuration);
      }
    }
    return running;
  }

  Xpp3Dom surefire(Xpp3Dom configuration) throws ExpressionEvaluationException {
    Xpp3Dom settings = evaluate("surefire", configuration, SUREFIRE_PARAMETERS);
    Xpp3Dom argLine = settings.getChild("argLine");
    if (argLine != null && argLine.getValue() != null) {
      for (String name : project.getProperties().stringPropertyNames()) {
        argLine.setValue(argLine.getValue().replace("@{" + name + "}", project.getProperties().getProperty(name)));
      }
    }
    return settings;
  }

  /**
   * The classes that JaCoCo's report would count, also where only the command line asks for one, and the version
   * of the agent if the tests run with it.
   */
  Xpp3Dom coverage() throws ExpressionEvaluationException {
    Plugin plugin = project.getPlugin(JACOCO);
    boolean hasAgent =
        plugin != null && plugin.getExecutions().stream().anyMatch(each -> each.getGoals().contains("prepare-agent"));
    if (plugin == null && project.getPluginManagement() != null) {
      plugin = project.getPluginManagement().getPluginsAsMap().get(JACOCO);
    }
    ConfigurationContainer deciding = plugin;
    for (String goal : Arrays.asList("report", "check")) {
      for (int i = 0; plugin != null && deciding == plugin && i < plugin.getExecutions().size(); i++) {
        if (plugin.getExecutions().get(i).getGoals().contains(goal)) {
          deciding = plugin.getExecutions().get(i);
        }
      }
    }
    Xpp3Dom coverage = evaluate("coverage", configurationOf(deciding), Arrays.asList("includes", "excludes"));
    Description.append(coverage, "agent", hasAgent ? plugin.getVersion() : null);
    return coverage;
  }

  Xpp3Dom testCompiler() throws ExpressionEvaluationException {
    return evaluate("compiler", testCompilerConfiguration(), COMPILER_PARAMETERS);
  }

  Xpp3Dom testCompilerOptions() throws ExpressionEvaluationException {
    return evaluate("compilerOptions", testCompilerConfiguration(), COMPILER_OPTIONS);
  }

  private Xpp3Dom testCompilerConfiguration() {
    Plugin plugin = project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin");
    PluginExecution execution = plugin == null ? null : plugin.getExecutionsAsMap().get("default-testCompile");
    return configurationOf(execution);
  }

  private static Xpp3Dom configurationOf(ConfigurationContainer execution) {
    return execution == null || execution.getConfiguration() == null
        ? new Xpp3Dom("configuration")
        : (Xpp3Dom) execution.getConfiguration();
  }

  private Xpp3Dom evaluate(String name, Xpp3Dom configuration, List<String> parameters)
      throws ExpressionEvaluationException {
    Xpp3Dom settings = new Xpp3Dom(name);
    for (String parameter : parameters) {
      String[] names = parameter.split("=");
      Xpp3Dom configured = configuration.getChild(names[0]);
      if (configured != null && (configured.getValue() != null || configured.getChildCount() > 0)) {
        settings.addChild(evaluate(configured));
      } else if (names.length > 1) {
        Description.append(settings, names[0], evaluate("${" + names[1] + "}"));
      }
    }
    return settings;
  }

  private Xpp3Dom evaluate(Xpp3Dom element) throws ExpressionEvaluationException {
    Xpp3Dom result = new Xpp3Dom(element.getName());
    result.setValue(evaluate(element.getValue()));
    for (Xpp3Dom child : element.getChildren()) {
      result.addChild(evaluate(child));
    }
    return result;
  }

  private String evaluate(String text) throws ExpressionEvaluationException {
    Object value = evaluator.evaluate(text);
    return value == null ? null : value.toString();
  }
}
