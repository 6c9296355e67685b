package joulegate.probe;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import joulegate.common.Records;

/**
 * The stubs and the calls of the running test's mocks. A method is known by the start of its name and
 * parameters.
 */
public final class Mock {
  // As Reply in test.hpp.
  private static final int RETURN_TWO = 1;
  private static final int THROW = 2;
  private static final int FIRST_ARGUMENT = 3;
  private static final int MOST_CALLS = 200;
  private static final int MOST_CALLS_OF_A_PATTERN = 200_000;
  private static final Executor DIRECT = Runnable::run;

  private static final class Stub {
    Object mock;
    String method;
    int statement;
    int reply;
    Object next;
    Object later;
  }

  private static final class Call {
    Object mock;
    String method;
    Object[] arguments;
    int statement;
    Stub stub;
  }

  private static final List<Object> MOCKS = new ArrayList<>();
  private static final List<Integer> POSITIONS = new ArrayList<>();
  private static final List<Stub> STUBS = new ArrayList<>();
  private static final List<Call> CALLS = new ArrayList<>();

  /** The test's statement that is running; negative in its fixture. */
  static int statement;
  static int callCount;
  static int unstubbedCount;
  /** Mockito has more answers of its own than a suite's fakes. */
  static boolean isMockito;

  private static int mostCalls = MOST_CALLS;

  private Mock() {}

  static void reset(boolean allowsManyCalls) {
    mostCalls = allowsManyCalls ? MOST_CALLS_OF_A_PATTERN : MOST_CALLS;
    MOCKS.clear();
    POSITIONS.clear();
    STUBS.clear();
    CALLS.clear();
    callCount = 0;
    unstubbedCount = 0;
  }

  static void add(Object mock) {
    MOCKS.add(mock);
    POSITIONS.add(statement);
  }

  private static int indexOf(Object mock) {
    for (int i = 0; i < MOCKS.size(); i++) {
      if (MOCKS.get(i) == mock) {
        return i;
      }
    }
    return -1;
  }

  static Executor directExecutor() {
    return DIRECT;
  }

  static boolean startsNoThread(Object executor) {
    return executor == DIRECT || indexOf(executor) >= 0;
  }

  static void stub(Object mock, String method, int reply, Object first, Object second) {
    if (indexOf(mock) < 0 || (reply == THROW && first == null)) {
      Guard.forbid();
    }
    Stub stub = new Stub();
    stub.mock = mock;
    stub.method = method;
    stub.statement = statement;
    stub.reply = reply;
    stub.next = first;
    stub.later = reply == RETURN_TWO ? second : first;
    STUBS.add(0, stub);
  }

  public static Object answer(Object mock, String method, String result, Object[] arguments) throws Throwable {
    Guard.burn();
    switch (method) {
      case "equals(Ljava/lang/Object;)":
        return mock == arguments[0];
      case "hashCode()":
        return System.identityHashCode(mock);
      case "toString()":
        return "JoulegateStandIn"; // no text with this word is asserted
      default:
    }
    Call call = new Call();
    call.mock = mock;
    call.method = method;
    call.arguments = arguments;
    call.statement = statement;
    for (int i = 0; i < STUBS.size() && call.stub == null; i++) {
      Stub stub = STUBS.get(i);
      boolean fits = stub.mock == mock && method.startsWith(stub.method) && isOfWantedClass(stub, result, arguments);
      call.stub = fits ? stub : null;
    }
    if (++callCount > mostCalls) {
      Guard.fuel = 0;
      Guard.burn();
    }
    CALLS.add(call);
    if (call.stub == null) {
      unstubbedCount++;
      return nothing(result);
    }
    Object answer = call.stub.reply == FIRST_ARGUMENT ? arguments[0] : call.stub.next;
    call.stub.next = call.stub.later;
    if (call.stub.reply == THROW) {
      throw (Throwable) answer;
    }
    if (answer == null && result.length() == 1) {
      Guard.forbid();
    }
    return answer;
  }

  /** A call such as {@code map(order, OrderDto.class)} gets a stub for each class, which Mockito tells apart. */
  private static boolean isOfWantedClass(Stub stub, String result, Object[] arguments) {
    if (!isMockito || !result.equals("Ljava/lang/Object;") || stub.reply == THROW || stub.next == null) {
      return true;
    }
    for (Object argument : arguments) {
      if (argument instanceof Class && !((Class<?>) argument).isPrimitive()) {
        return ((Class<?>) argument).isInstance(stub.next);
      }
    }
    return true;
  }

  private static Object nothing(String type) {
    switch (type) {
      case "Z":
        return false;
      case "C":
        return '\0';
      case "B":
        return (byte) 0;
      case "S":
        return (short) 0;
      case "I":
        return 0;
      case "J":
        return 0L;
      case "F":
        return 0f;
      case "D":
        return 0.0;
      case "Ljava/util/Optional;":
        return Optional.empty();
      case "Ljava/lang/Iterable;":
      case "Ljava/util/Collection;":
      case "Ljava/util/List;":
        return new ArrayList<>();
      case "Ljava/util/Set;":
        return new HashSet<>();
      case "Ljava/util/Map;":
        return new HashMap<>();
      default:
        return isMockito ? nothingInMockito(type) : null;
    }
  }

  private static Object nothingInMockito(String type) {
    switch (type) {
      case "Ljava/lang/Boolean;":
        return false;
      case "Ljava/lang/Integer;":
        return 0;
      case "Ljava/lang/Long;":
        return 0L;
      case "Ljava/lang/Double;":
        return 0.0;
      case "Ljava/time/Duration;":
        return Duration.ZERO;
      case "Ljava/util/stream/Stream;":
        return Stream.empty();
      case "Ljava/util/ArrayList;":
        return new ArrayList<>();
      case "Ljava/util/HashMap;":
        return new HashMap<>();
      default:
        return null;
    }
  }

  /** Takes back those that an observer made. */
  static void keepFirstCalls(int count) {
    CALLS.subList(Math.min(count, CALLS.size()), CALLS.size()).clear();
    callCount = count;
  }

  /** A record for each: the statement that made the mock, the one that made the call, and the method. */
  static String unstubbedCalls() {
    StringBuilder records = new StringBuilder();
    for (Call call : CALLS) {
      if (call.stub == null && call.statement >= 0 && indexOf(call.mock) >= 0) {
        records.append(Records.line(POSITIONS.get(indexOf(call.mock)), call.statement, call.method));
      }
    }
    return records.toString();
  }

  /** As above for each kind of call, and then whether a stub answered, and how often it was made. */
  static String allCalls() {
    Map<List<Object>, Integer> kinds = new LinkedHashMap<>();
    for (Call call : CALLS) {
      if (indexOf(call.mock) >= 0) {
        List<Object> kind = Arrays.asList(POSITIONS.get(indexOf(call.mock)), call.statement, call.method, call.stub != null);
        kinds.put(kind, kinds.getOrDefault(kind, 0) + 1);
      }
    }
    StringBuilder records = new StringBuilder();
    for (Map.Entry<List<Object>, Integer> kind : kinds.entrySet()) {
      List<Object> fields = kind.getKey();
      records.append(Records.line(fields.get(0), fields.get(1), fields.get(2), fields.get(3), kind.getValue()));
    }
    return records.toString();
  }

  /** The arguments of each call, with a variable number of them spread out if asked. */
  static Object calls(Object mock, String method, boolean isVarargs) {
    return select(mock, method, null, isVarargs);
  }

  static Object callsAnsweredBy(int stub, boolean isVarargs) {
    return select(null, "", stub, isVarargs);
  }

  private static Describe.Calls select(Object mock, String method, Integer stub, boolean isVarargs) {
    Describe.Calls found = new Describe.Calls();
    for (Call call : CALLS) {
      boolean isWanted = stub != null ? call.stub != null && call.stub.statement == stub : call.mock == mock;
      if (isWanted && call.method.startsWith(method)) {
        found.add(call.arguments, isVarargs);
      }
    }
    return found;
  }

  /** Throws unless there was exactly one call. */
  static Object argument(Object mock, String method, int index) {
    List<Object[]> all = select(mock, method, null, false).arguments;
    if (all.size() != 1) {
      throw new IllegalStateException();
    }
    return all.get(0)[index];
  }
}
