package joulegate.validator;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.security.CodeSource;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Loads compiled suites and the classes that they test. A new loader has fresh static state. */
final class SuiteLoader extends URLClassLoader {
  private static final String PLAIN_MOCK_MAKER = "joulegate.validator.PlainMockMaker";
  /** Mockito has it since 2.14. */
  private static final String NEEDED_FOR_PLAIN_MOCKS = "org.mockito.invocation.InvocationFactory$RealMethodBehavior";

  private final Map<String, byte[]> suites = new HashMap<>();
  private final Map<List<String>, URLClassLoader> resourceFinders = new HashMap<>();
  private final Set<String> packages = new HashSet<>();
  private final Classes classes;
  private final boolean hasPlainMocks;
  /** One for all, as a signed or sealed package must have its classes from one source. */
  private final CodeSource source;

  SuiteLoader(String[] classPath, byte[] compiled, Classes classes, boolean hasPlainMocks) throws IOException {
    super(urls(Arrays.asList(classPath)), ClassLoader.getSystemClassLoader().getParent());
    this.classes = classes;
    this.hasPlainMocks = hasPlainMocks;
    source = new CodeSource(getURLs()[0], (Certificate[]) null);
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(compiled));
    while (in.available() > 0) {
      String name = in.readUTF();
      suites.put(name, new byte[in.readInt()]);
      in.readFully(suites.get(name));
    }
  }

  private static URL[] urls(List<String> entries) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String entry : entries) {
      urls.add(new File(entry).toURI().toURL());
    }
    return urls.toArray(new URL[0]);
  }

  @Override
  public URL findResource(String name) {
    try {
      Enumeration<URL> all = findResources(name);
      return all.hasMoreElements() ? all.nextElement() : null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  /** Mockito's usual mock maker attaches an agent, which the sandbox refuses. So it gets settings of ours. */
  @Override
  public synchronized Enumeration<URL> findResources(String name) throws IOException {
    if (name.startsWith("mockito-extensions/")) {
      boolean isPlain =
          hasPlainMocks && name.endsWith(".MockMaker") && classes.forCompiling(NEEDED_FOR_PLAIN_MOCKS) != null;
      URL own = SuiteLoader.class.getResource("/META-INF/joulegate/" + (isPlain ? "plain-mock-maker" : name));
      if (own != null) {
        return Collections.enumeration(Collections.singleton(own));
      }
    }
    // The index knows where files are, and a name without an extension may be a folder's.
    if (name.lastIndexOf('.') <= name.lastIndexOf('/')) {
      return super.findResources(name);
    }
    List<String> entries = classes.entriesWith(name);
    if (!resourceFinders.containsKey(entries)) {
      resourceFinders.put(entries, new URLClassLoader(urls(entries), null));
    }
    return resourceFinders.get(entries).findResources(name);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.equals(Windows.class.getName())) {
      return Windows.class;
    }
    byte[] bytes =
        suites.containsKey(name)
            ? classes.rewritten(suites.get(name))
            : name.startsWith(PLAIN_MOCK_MAKER) ? ownClass(name) : classes.forRunning(name);
    if (bytes == null) {
      throw new ClassNotFoundException(name);
    }
    String packageName = name.substring(0, Math.max(name.lastIndexOf('.'), 0));
    if (packages.add(packageName)) {
      try {
        definePackage(packageName, null, null, null, null, null, null, null);
      } catch (IllegalArgumentException alreadyDefined) {
        // Java 8 knows the packages of the parent loaders too.
      }
    }
    return defineClass(name, bytes, 0, bytes.length, source);
  }

  /** One of ours that must see the project's Mockito. */
  private static byte[] ownClass(String name) throws ClassNotFoundException {
    try {
      URLConnection file = SuiteLoader.class.getResource("/" + name.replace('.', '/') + ".class").openConnection();
      byte[] bytes = new byte[file.getContentLength()];
      try (DataInputStream in = new DataInputStream(file.getInputStream())) {
        in.readFully(bytes);
      }
      return bytes;
    } catch (IOException problem) {
      throw new ClassNotFoundException(name, problem);
    }
  }
}
