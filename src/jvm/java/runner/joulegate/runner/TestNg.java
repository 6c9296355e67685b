package joulegate.runner;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.testng.IAlterSuiteListener;
import org.testng.IMethodInstance;
import org.testng.IMethodInterceptor;
import org.testng.ITestNGListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;
import org.testng.xml.XmlClass;
import org.testng.xml.XmlSuite;
import org.testng.xml.XmlTest;

/** Runs tests on TestNG, and then, as Surefire does, those for JUnit 4 if the project has that too. */
final class TestNg implements Framework {
  private final Events events;
  private final Framework junit;

  private TestNg(Events events) {
    this.events = events;
    junit = TestNg.class.getResource("/org/junit/Test.class") == null ? null : JUnit4.create(events);
  }

  static Framework create(Events events) {
    return new TestNg(events);
  }

  @Override
  public Runnable prepare(Plan plan) {
    List<Class<?>> classes = plan.loadClasses(events);
    if (!plan.suiteFiles.isEmpty()) {
      return () -> run(plan, classes);
    }
    classes.removeIf(loaded -> Modifier.isAbstract(loaded.getModifiers()));
    Runnable others = junit == null ? () -> {} : junit.prepare(plan);
    return () -> {
      run(plan, classes);
      others.run();
    };
  }

  private void run(Plan plan, List<Class<?>> classes) {
    if (classes.isEmpty()) {
      return;
    }
    TestNG testng = new TestNG(false);
    testng.setVerbose(0);
    if (plan.suiteFiles.isEmpty()) {
      testng.setTestClasses(classes.toArray(new Class<?>[0]));
    } else {
      testng.setTestSuites(plan.suiteFiles);
      ITestNGListener narrowing =
          new IAlterSuiteListener() {
            @Override
            public void alter(List<XmlSuite> suites) {
              suites.forEach(suite -> narrow(suite, plan.classes));
            }
          };
      listen(testng, narrowing);
    }
    if (!plan.includedTags.isEmpty()) {
      testng.setGroups(String.join(",", plan.includedTags));
    }
    if (!plan.excludedTags.isEmpty()) {
      testng.setExcludedGroups(String.join(",", plan.excludedTags));
    }
    IMethodInterceptor wanted = (methods, context) -> withPrerequisites(plan, methods);
    listen(testng, wanted);
    listen(testng, new Listener());
    try {
      testng.run();
    } catch (RuntimeException | LinkageError error) {
      events.failed(TestName.ofClass(classes.size() == 1 ? classes.get(0).getName() : ""), error);
    }
  }

  private static void listen(TestNG testng, ITestNGListener listener) {
    try {
      testng.addListener(listener);
    } catch (NoSuchMethodError inEarlyVersionsOf6) {
      try {
        TestNG.class.getMethod("addListener", Object.class).invoke(testng, listener);
      } catch (ReflectiveOperationException error) {
        throw new IllegalStateException(error);
      }
    }
  }

  /** To these classes, and to one test at a time. Its parameters, groups and listeners stay. */
  private static void narrow(XmlSuite suite, List<String> classes) {
    suite.getChildSuites().forEach(child -> narrow(child, classes));
    suite.setParallel(XmlSuite.ParallelMode.NONE);
    suite.setDataProviderThreadCount(1);
    for (XmlTest test : suite.getTests()) {
      test.setParallel(XmlSuite.ParallelMode.NONE);
      List<XmlClass> named = new ArrayList<>(test.getXmlClasses());
      test.getXmlPackages().forEach(each -> named.addAll(each.getXmlClasses()));
      suite.getXmlPackages().forEach(each -> named.addAll(each.getXmlClasses()));
      named.removeIf(each -> !classes.contains(each.getName()));
      test.setXmlPackages(new ArrayList<>());
      test.setXmlClasses(named);
    }
    suite.setXmlPackages(new ArrayList<>());
  }

  /** A test cannot run without those that it depends on. */
  private static List<IMethodInstance> withPrerequisites(Plan plan, List<IMethodInstance> methods) {
    Set<IMethodInstance> kept = new HashSet<>();
    Set<String> neededMethods = new HashSet<>();
    Set<String> neededGroups = new HashSet<>();
    for (int known = -1; known < kept.size(); ) {
      known = kept.size();
      for (IMethodInstance each : methods) {
        ITestNGMethod method = each.getMethod();
        if (plan.wants(nameOf(method))
            || neededMethods.contains(method.getMethodName())
            || !Collections.disjoint(neededGroups, Arrays.asList(method.getGroups()))) {
          kept.add(each);
          neededGroups.addAll(Arrays.asList(method.getGroupsDependedUpon()));
          for (String name : method.getMethodsDependedUpon()) {
            neededMethods.add(name.substring(name.lastIndexOf('.') + 1));
          }
        }
      }
    }
    List<IMethodInstance> ordered = new ArrayList<>(methods);
    ordered.retainAll(kept);
    return ordered;
  }

  private static TestName nameOf(ITestNGMethod method) {
    String owner = method.getTestClass().getRealClass().getName();
    return new TestName(owner, owner, method.isTest() ? method.getMethodName() : "");
  }

  private final class Listener extends TestListenerAdapter {
    @Override
    public void onTestStart(ITestResult result) {
      events.started(nameOf(result.getMethod()));
    }

    @Override
    public void onTestSuccess(ITestResult result) {
      events.passed(nameOf(result.getMethod()));
    }

    @Override
    public void onTestSkipped(ITestResult result) {
      events.skipped(nameOf(result.getMethod()));
    }

    @Override
    public void onTestFailure(ITestResult result) {
      Throwable error = result.getThrowable();
      events.failed(nameOf(result.getMethod()), error == null ? new AssertionError() : error);
    }

    @Override
    public void onConfigurationFailure(ITestResult result) {
      onTestFailure(result);
    }
  }
}
