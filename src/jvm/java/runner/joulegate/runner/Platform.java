package joulegate.runner;

import java.util.Collections;
import java.util.List;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests on the JUnit Platform, with whichever engines the project has. */
final class Platform implements Framework {
  private final Events events;
  private final Launcher launcher;
  private final Runnable endOfSession;

  /** A listener of the session may bring a class loader of its own for the tests, as that of Quarkus does. */
  private Platform(Events events) {
    this.events = events;
    if (Launcher.class.getResource("LauncherSession.class") == null) {
      launcher = LauncherFactory.create();
      endOfSession = () -> {};
    } else {
      LauncherSession session = LauncherFactory.openSession();
      launcher = session.getLauncher();
      endOfSession = session::close;
    }
  }

  @Override
  public void close() {
    endOfSession.run();
  }

  static Framework create(Events events) {
    return new Platform(events);
  }

  @Override
  public Runnable prepare(Plan plan) {
    List<Class<?>> classes = plan.loadClasses(events);
    try {
      return discover(plan, classes);
    } catch (RuntimeException | LinkageError someClassIsBroken) {
      // If even this fails, the set-up is at fault and not a class.
      discover(plan, Collections.emptyList());
      classes.removeIf(candidate -> !isDiscoverable(plan, candidate));
      return discover(plan, classes);
    }
  }

  private boolean isDiscoverable(Plan plan, Class<?> candidate) {
    try {
      discover(plan, Collections.singletonList(candidate));
      return true;
    } catch (RuntimeException | LinkageError error) {
      events.failed(TestName.ofClass(candidate.getName()), error);
      return false;
    }
  }

  private Runnable discover(Plan plan, List<Class<?>> classes) {
    LauncherDiscoveryRequest request = request(plan, classes);
    TestPlan found = launcher.discover(request);
    return () -> {
      try {
        launcher.execute(found, new Listener());
      } catch (NoSuchMethodError beforePlatform14) {
        launcher.execute(request, new Listener());
      }
      // A test may have left another, through which the next classes would not be found.
      Thread.currentThread().setContextClassLoader(Platform.class.getClassLoader());
    };
  }

  private static LauncherDiscoveryRequest request(Plan plan, List<Class<?>> classes) {
    LauncherDiscoveryRequestBuilder builder = LauncherDiscoveryRequestBuilder.request();
    for (Class<?> selected : classes) {
      builder.selectors(DiscoverySelectors.selectClass(selected.getName()));
    }
    if (!plan.includedTags.isEmpty()) {
      builder.filters(TagFilter.includeTags(plan.includedTags));
    }
    if (!plan.excludedTags.isEmpty()) {
      builder.filters(TagFilter.excludeTags(plan.excludedTags));
    }
    PostDiscoveryFilter wanted = descriptor -> FilterResult.includedIf(plan.wants(nameOf(descriptor)));
    // One test at a time, or neither coverage nor a crash could be traced to a test.
    return builder
        .filters(wanted)
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
        .build();
  }

  private static TestName nameOf(TestDescriptor descriptor) {
    return nameBelow(
        descriptor.getParent().map(Platform::nameOf).orElse(TestName.ofClass("")),
        descriptor.getSource().orElse(null),
        descriptor.isTest() ? descriptor.getDisplayName() : "");
  }

  /** Invocations and dynamic tests take the name of their method. */
  private static TestName nameBelow(TestName parent, TestSource source, String nameWithoutMethod) {
    if (!parent.method.isEmpty()) {
      return parent;
    }
    if (source instanceof MethodSource) {
      return new TestName(parent.root, parent.owner, ((MethodSource) source).getMethodName());
    }
    String owner = source instanceof ClassSource ? ((ClassSource) source).getClassName() : parent.owner;
    return new TestName(parent.root.isEmpty() ? owner : parent.root, owner, nameWithoutMethod);
  }

  private final class Listener implements TestExecutionListener {
    private TestPlan plan;

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
      plan = started;
    }

    @Override
    public void executionStarted(TestIdentifier node) {
      events.started(nameOf(node));
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
      events.skipped(nameOf(node));
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
      TestName name = nameOf(node);
      if (result.getStatus() == TestExecutionResult.Status.FAILED) {
        events.failed(name, result.getThrowable().orElseGet(AssertionError::new));
      } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
        events.skipped(name);
      } else if (node.isTest()) {
        events.passed(name);
      }
    }

    private TestName nameOf(TestIdentifier node) {
      return nameBelow(
          plan.getParent(node).map(this::nameOf).orElse(TestName.ofClass("")),
          node.getSource().orElse(null),
          node.isTest() ? node.getDisplayName() : "");
    }
  }
}
