import java.lang.annotation.Annotation;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;

/**
 * Prints those of the named classes that are concrete services, controllers, components or servlet filters.
 *
 * <p>The application must be on the class path. No class is initialised, and one that does not load is an error.
 */
public final class Components {
  private static final Set<String> STEREOTYPES =
      Set.of(
          "org.springframework.stereotype.Component",
          "javax.inject.Named",
          "javax.inject.Singleton",
          "jakarta.inject.Named",
          "jakarta.inject.Singleton");
  private static final Set<String> CONFIGURATION =
      Set.of(
          "org.springframework.context.annotation.Configuration",
          "org.springframework.boot.context.properties.ConfigurationProperties");
  private static final Set<String> FILTERS = Set.of("javax.servlet.Filter", "jakarta.servlet.Filter");

  private Components() {}

  public static void main(String[] names) throws ClassNotFoundException {
    for (String name : names) {
      if (isComponent(Class.forName(name, false, Components.class.getClassLoader()))) {
        System.out.println("component\t" + name);
      }
    }
  }

  private static boolean isComponent(Class<?> type) {
    Set<String> annotations = new HashSet<>();
    addAnnotations(type, annotations);
    return !Modifier.isAbstract(type.getModifiers())
        && annotations.stream().noneMatch(CONFIGURATION::contains)
        && (annotations.stream().anyMatch(STEREOTYPES::contains) || isFilter(type));
  }

  /** Those of the annotations too: a RestController is a Controller, which is a Component. */
  private static void addAnnotations(Class<?> type, Set<String> names) {
    for (Annotation annotation : type.getDeclaredAnnotations()) {
      if (names.add(annotation.annotationType().getName())) {
        addAnnotations(annotation.annotationType(), names);
      }
    }
  }

  private static boolean isFilter(Class<?> type) {
    for (Class<?> each : type.getInterfaces()) {
      if (FILTERS.contains(each.getName()) || isFilter(each)) {
        return true;
      }
    }
    return type.getSuperclass() != null && isFilter(type.getSuperclass());
  }
}
