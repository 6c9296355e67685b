package joulegate.runner;

import java.io.IOException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/** Hears from the rewritten classes, and tells the parent what ran: see count_reader.hpp. */
final class Counting extends JoulegateCounters {
  private static final int MOST_METHODS = 1 << 20; // as in class_exchange.cpp
  private static final int LONGEST_STATEMENT = 4000;

  /** A pool's statement calls the driver's, and only the outermost call counts. */
  private static final class Calling {
    String preparing;
    int depth;
    int countedAt;
  }

  private final Events events;
  private final Rewriting rewriting = new Rewriting();
  private final Tallies tallies = new Tallies();
  private final Set<String> files = ConcurrentHashMap.newKeySet();
  private final Set<String> sharedFiles = ConcurrentHashMap.newKeySet();
  private final Map<Object, String> sqlOfStatement = Collections.synchronizedMap(new WeakHashMap<>());
  private final ThreadLocal<Calling> calling = ThreadLocal.withInitial(Calling::new);

  private Counting(Events events) throws IOException {
    this.events = events;
  }

  static void start(Events events) throws IOException {
    Counting counting = new Counting(events);
    reached = new byte[MOST_METHODS];
    listener = counting;
    Rewriting.instrumentation.addTransformer(counting.rewriting);
    events.count(counting::send);
  }

  /** What ran since the last call. */
  private void send(TestName test) {
    long[][] figures = tallies.take();
    tallies.enter(Tallies.LOADING);
    sendAll("file", files);
    sendAll("shared-file", sharedFiles);
    List<Object> fields = new ArrayList<>();
    Collections.addAll(fields, "work", test.root, test.owner, test.method);
    for (long[] ofKind : figures) {
      for (long figure : ofKind) {
        fields.add(figure);
      }
    }
    for (int method = rewriting.methodCount() - 1; method >= 0; method--) {
      if (reached[method] != 0) {
        fields.add(2 * method + (reached[method] >> 1));
        reached[method] = 0;
      }
    }
    events.send(fields.toArray());
    tallies.leave();
  }

  private void sendAll(String kind, Set<String> names) {
    for (String name : names) {
      names.remove(name);
      events.send(kind, name);
    }
  }

  @Override
  protected void onEnter(boolean isProjects) {
    tallies.enter(isProjects ? Tallies.START : Tallies.LOADING);
  }

  @Override
  protected void onLeave() {
    tallies.leave();
  }

  @Override
  protected void onFailedLoading() {
    tallies.failLoading();
  }

  /** An empty name stands for class files: a test that reads those may depend on any class. */
  @Override
  protected void onOpen(Object file) {
    if (file instanceof ProcessBuilder) {
      // Mockito starts one as it loads, to attach its agent.
      if (!tallies.isApart()) {
        events.send("process");
      }
      return;
    }
    String name = String.valueOf(file);
    boolean isClass = name.endsWith(".class");
    if (!tallies.isApart()) {
      files.add(isClass ? "" : name);
    } else if (!isClass) {
      sharedFiles.add(name);
    }
  }

  @Override
  protected void onThreadEnd() {
    tallies.endThread();
  }

  @Override
  protected void onPrepare(String sql) {
    calling.get().preparing = sql;
  }

  @Override
  protected void onPrepared(Object statement) {
    sqlOfStatement.put(statement, calling.get().preparing);
  }

  @Override
  protected void onExecute(Object statement, String given) {
    Calling call = calling.get();
    call.depth++;
    if (call.countedAt > 0 || !(statement instanceof Statement) || tallies.isApart()) {
      return;
    }
    String sql = given != null ? given : sqlOfStatement.get(statement);
    if (sql == null) {
      return;
    }
    call.countedAt = call.depth;
    tallies.enter(Tallies.LOADING);
    List<Object> fields = new ArrayList<>();
    Collections.addAll(fields, "sql", testBytecodes, sql.substring(0, Math.min(sql.length(), LONGEST_STATEMENT)));
    StackTraceElement[] stack = new Throwable().getStackTrace();
    for (int i = 0; i < stack.length; i++) {
      String owner = stack[i].getClassName();
      boolean mayLoop = owner.startsWith("java.util.") || owner.equals("java.lang.Iterable");
      boolean isCalledByProject = i + 1 < stack.length && rewriting.isInProject(stack[i + 1].getClassName());
      if (rewriting.isInProject(owner) || (mayLoop && isCalledByProject)) {
        Collections.addAll(fields, owner, stack[i].getMethodName(), stack[i].getLineNumber());
      }
    }
    events.send(fields.toArray());
    tallies.leave();
  }

  @Override
  protected void onExecuted() {
    Calling call = calling.get();
    if (call.depth-- == call.countedAt) {
      call.countedAt = 0;
    }
  }
}
