package joulegate.runner;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;

/**
 * The probes of the running JaCoCo agent. Its public interface can only serialise all classes at once,
 * which is too dear after every test, so this reads the embedded version's own arrays.
 */
final class Probes {
  private final Object agent;
  private final Object store;
  private final Method contents;
  private final Map<Object, boolean[]> watchedProbesOfClass = new IdentityHashMap<>();
  private final Map<boolean[], boolean[]> takenHits = new IdentityHashMap<>();
  private final Map<boolean[], String> owners = new IdentityHashMap<>();
  private Set<String> watchedClasses;

  Probes(String agentJar) throws IOException, ReflectiveOperationException {
    String premain;
    try (JarFile jar = new JarFile(agentJar)) {
      premain = jar.getManifest().getMainAttributes().getValue("Premain-Class");
    }
    // The package's name differs in every release of JaCoCo.
    String internal = premain.substring(0, premain.lastIndexOf('.'));
    agent = Class.forName(internal + ".Agent").getMethod("getInstance").invoke(null);
    Object data = call(agent, "getData");
    Field storeField = data.getClass().getDeclaredField("store");
    storeField.setAccessible(true);
    store = storeField.get(data);
    contents = store.getClass().getMethod("getContents");
  }

  /** Takes top-level classes, as "a.b.Foo". */
  void watch(Set<String> classes) {
    watchedClasses = classes;
    watchedProbesOfClass.clear();
  }

  /** The watched classes whose code has run since the last call. */
  Set<String> takeWatchedHits() {
    Set<String> reached = new TreeSet<>();
    if (watchedClasses.isEmpty()) {
      return reached;
    }
    for (boolean[] probes : watchedProbes()) {
      for (int i = 0; i < probes.length; i++) {
        if (probes[i]) {
          takenHits.computeIfAbsent(probes, all -> new boolean[all.length])[i] = true;
          probes[i] = false;
          reached.add(owners.get(probes));
        }
      }
    }
    return reached;
  }

  /** What was covered since the last call, in JaCoCo's format. */
  byte[] takeData() {
    takenHits.forEach(
        (probes, hits) -> {
          for (int i = 0; i < probes.length; i++) {
            probes[i] |= hits[i];
          }
        });
    takenHits.clear();
    try {
      return (byte[]) agent.getClass().getMethod("getExecutionData", boolean.class).invoke(agent, true);
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException("cannot read JaCoCo's probes", error);
    }
  }

  private Collection<boolean[]> watchedProbes() {
    try {
      Collection<?> classes;
      synchronized (store) {
        classes = (Collection<?>) contents.invoke(store);
      }
      if (classes.size() != watchedProbesOfClass.size()) {
        for (Object data : classes) {
          if (!watchedProbesOfClass.containsKey(data)) {
            String owner = watchedOwner(((String) call(data, "getName")).replace('/', '.'));
            boolean[] probes = owner != null ? (boolean[]) call(data, "getProbes") : new boolean[0];
            watchedProbesOfClass.put(data, probes);
            owners.put(probes, owner);
          }
        }
      }
      return watchedProbesOfClass.values();
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException("cannot read JaCoCo's probes", error);
    }
  }

  /** Null if the class lies in none that is watched. */
  private String watchedOwner(String name) {
    int nested = name.lastIndexOf('$');
    return watchedClasses.contains(name) ? name : nested > 0 ? watchedOwner(name.substring(0, nested)) : null;
  }

  private static Object call(Object target, String getter) throws ReflectiveOperationException {
    return target.getClass().getMethod(getter).invoke(target);
  }
}
