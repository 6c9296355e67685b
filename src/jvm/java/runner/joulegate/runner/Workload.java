package joulegate.runner;

import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Field;

/** A generated test without its assertions, of which one statement can be made large. */
public abstract class Workload {
  /** Makes a value from numbers and texts that are moved by {@code shift}. */
  protected interface ShiftedValue {
    Object make(int shift) throws Throwable;
  }

  protected interface ShiftedAction {
    void run(int shift) throws Throwable;
  }

  protected interface RemadeValue {
    Object make() throws Throwable;
  }

  protected File tempDir;
  private int grownPosition;
  private int size;
  private volatile Object[] results; // keeps the JIT from dropping the calls

  protected abstract void run() throws Throwable;

  /** Returns the value of each statement that has one. */
  final Object[] runWith(int position, int wantedSize, File folder) throws Throwable {
    grownPosition = position;
    size = wantedSize;
    tempDir = folder;
    run();
    return results;
  }

  protected final void keep(Object[] values) {
    results = values;
  }

  /** A whole number, a text or an array of numbers. */
  protected final Object grown(int position, Object literal) {
    if (position != grownPosition) {
      return literal;
    }
    if (literal instanceof Number) {
      return literal instanceof Long ? (Object) (long) size : (Object) size;
    }
    if (literal instanceof String) {
      String text = literal.equals("") ? "a" : (String) literal;
      char[] letters = new char[size];
      for (int i = 0; i < size; i++) {
        letters[i] = text.charAt(i % text.length());
      }
      return new String(letters);
    }
    Object array = Array.newInstance(literal.getClass().getComponentType(), size);
    Object model = Array.getLength(literal) > 0 ? literal : array;
    for (int i = 0; i < size; i++) {
      Array.set(array, i, varied(Array.get(model, i % Array.getLength(model)), shift(i)));
    }
    return array;
  }

  protected final Object grownArray(int position, Object[] small, ShiftedValue... elements) throws Throwable {
    if (position != grownPosition) {
      return small;
    }
    Object[] array = (Object[]) Array.newInstance(small.getClass().getComponentType(), size);
    for (int i = 0; i < size; i++) {
      array[i] = elements[i % elements.length].make(shift(i));
    }
    return array;
  }

  protected final Object repeated(int position, ShiftedValue call) throws Throwable {
    Object[] last = {call.make(0)};
    results = last;
    for (int i = 1; position == grownPosition && i < size; i++) {
      last[0] = call.make(shift(i));
    }
    return last[0];
  }

  protected final void repeatedAction(int position, ShiftedAction call) throws Throwable {
    call.run(0);
    for (int i = 1; position == grownPosition && i < size; i++) {
      call.run(shift(i));
    }
  }

  /** Every number below the size once, out of order: equal or sorted items are the best case of most code. */
  private int shift(int index) {
    return (int) (index * 2_654_435_761L % size);
  }

  /** The original stands in for a variant that the code rejects. */
  protected static Object remade(Object original, int shift, RemadeValue variant) {
    try {
      return shift == 0 ? original : variant.make();
    } catch (Throwable rejected) {
      return original;
    }
  }

  protected static Object varied(Object literal, int shift) {
    if (shift == 0 || literal instanceof Boolean) {
      return literal;
    }
    if (literal instanceof Number) {
      return variedNumber((Number) literal, shift);
    }
    if (literal instanceof Character) {
      return (char) ('a' + shift % 26);
    }
    if (literal instanceof String) {
      return (String) literal + shift;
    }
    Object array = Array.newInstance(literal.getClass().getComponentType(), Array.getLength(literal));
    for (int i = 0; i < Array.getLength(array); i++) {
      Array.set(array, i, varied(Array.get(literal, i), shift));
    }
    return array;
  }

  private static Object variedNumber(Number number, int shift) {
    if (number instanceof Integer) {
      return number.intValue() + shift;
    }
    if (number instanceof Long) {
      return number.longValue() + shift;
    }
    if (number instanceof Byte) {
      return (byte) (number.intValue() + shift);
    }
    if (number instanceof Short) {
      return (short) (number.intValue() + shift);
    }
    return number instanceof Float ? (Object) (number.floatValue() + shift) : (Object) (number.doubleValue() + shift);
  }

  protected static void inject(Object target, Class<?> owner, String name, Object value)
      throws ReflectiveOperationException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    field.set(target, value);
  }
}
