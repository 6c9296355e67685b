package joulegate.validator;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.mockito.Mockito;
import org.mockito.invocation.InvocationFactory;
import org.mockito.invocation.MockHandler;
import org.mockito.mock.MockCreationSettings;
import org.mockito.plugins.MockMaker;
import org.objenesis.Objenesis;
import org.objenesis.ObjenesisStd;

/**
 * Gives Mockito mock classes that the worker writes. Stubbing and verifying stay Mockito's own, and Byte Buddy,
 * which takes most of its start, is never loaded.
 */
@SuppressWarnings("rawtypes") // as in Mockito's interface
public final class PlainMockMaker implements MockMaker {
  private static final Map<Object, MockHandler> HANDLERS = Collections.synchronizedMap(new IdentityHashMap<>());

  private final Objenesis instances = new ObjenesisStd();

  private static final class NoRealMethod implements InvocationFactory.RealMethodBehavior<Object> {
    private static final long serialVersionUID = 1;

    @Override
    public Object call() {
      throw new UnsupportedOperationException("a generated test calls no real method of a mock");
    }
  }

  /** A mock lies in its type's package, to override what only that sees. The JDK's packages are closed. */
  @Override
  public <T> T createMock(MockCreationSettings<T> settings, MockHandler handler) {
    Class<T> type = settings.getTypeToMock();
    String prefix = type.getClassLoader() == PlainMockMaker.class.getClassLoader() ? "" : "joulegate.mock.";
    try {
      T mock = type.cast(instances.newInstance(Class.forName(prefix + type.getName() + "$JoulegateMock")));
      HANDLERS.put(mock, handler);
      return mock;
    } catch (ClassNotFoundException problem) {
      throw new IllegalStateException(problem);
    }
  }

  @Override
  public MockHandler getHandler(Object mock) {
    return HANDLERS.get(mock);
  }

  @Override
  public void resetMock(Object mock, MockHandler handler, MockCreationSettings settings) {
    HANDLERS.put(mock, handler);
  }

  @Override
  public TypeMockability isTypeMockable(Class<?> type) {
    return new TypeMockability() {
      @Override
      public boolean mockable() {
        return true;
      }

      @Override
      public String nonMockableReason() {
        return "";
      }
    };
  }

  /** Each method of a mock calls this with its name and parameters, and its result's descriptor. */
  public static Object answer(Object mock, String method, String result, Object[] arguments) throws Throwable {
    if (method.equals("equals(Ljava/lang/Object;)")) {
      return mock == arguments[0];
    }
    if (method.equals("hashCode()")) {
      return System.identityHashCode(mock);
    }
    MockHandler<?> handler = HANDLERS.get(mock);
    MockCreationSettings<?> settings = handler.getMockSettings();
    Method called = find(settings.getTypeToMock(), method.concat(result));
    return handler.handle(
        Mockito.framework().getInvocationFactory().createInvocation(mock, settings, called, new NoRealMethod(), arguments));
  }

  private static Method find(Class<?> mocked, String signature) throws NoSuchMethodException {
    String name = signature.substring(0, signature.indexOf('('));
    List<Class<?>> lineage = new ArrayList<>();
    for (Class<?> type = mocked; type != null; type = type.getSuperclass()) {
      lineage.add(type);
    }
    lineage.add(Object.class);
    for (int i = 0; i < lineage.size(); i++) {
      for (Method method : lineage.get(i).getDeclaredMethods()) {
        if (method.getName().equals(name) && signature.endsWith(descriptorOf(method))) {
          return method;
        }
      }
      lineage.addAll(Arrays.asList(lineage.get(i).getInterfaces()));
    }
    throw new NoSuchMethodException(signature);
  }

  private static String descriptorOf(Method method) {
    return MethodType.methodType(method.getReturnType(), method.getParameterTypes()).toMethodDescriptorString();
  }
}
