package joulegate.probe;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Knows an object that its own class, or a superclass, keeps in a static field. */
final class Constants extends ClassValue<Field[]> {
  private static final Constants FIELDS = new Constants();

  static boolean includes(Object candidate) throws IllegalAccessException {
    for (Field field : FIELDS.get(candidate.getClass())) {
      if (field.get(null) == candidate) {
        return true;
      }
    }
    return false;
  }

  @Override
  protected Field[] computeValue(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Class<?> owner = type; owner.getClassLoader() instanceof SubjectLoader; owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          if (Modifier.isStatic(field.getModifiers()) && field.getType().isAssignableFrom(type)) {
            field.setAccessible(true);
            fields.add(field);
          }
        }
      }
    } catch (LinkageError fieldOfAMissingType) {
      // Those found so far still count.
    }
    return fields.toArray(new Field[0]);
  }
}
