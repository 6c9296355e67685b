package joulegate.runner;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/** A generated test without its assertions, of which one statement can be made large. */
final class Script {
  private static final int NONE = -1;
  private static final int LOOPS = 100;
  private static final int LOOPS_OF_A_REPEATED_CALL = 10;

  private final Statement[] statements;
  private Object[] values;
  private int size;

  Script(String text) {
    statements = Arrays.stream(text.split("\n")).map(Statement::new).toArray(Statement[]::new);
  }

  boolean canGrow(int index) {
    if (index == NONE) {
      return true;
    }
    Statement statement = statements[index];
    switch (statement.kind) {
      case "number":
        return statement.sort == 'I' || statement.sort == 'J';
      case "array":
        return statement.inputs.length > 0;
      case "call":
        return statement.hasReceiver() && statement.inputs.length > 1;
      default:
        return statement.kind.equals("text") || statement.kind.equals("numbers");
    }
  }

  /** A repeated call is a loop already. More would make the gate fail a few nanoseconds. */
  int mostLoops(int grown) {
    return grown != NONE && statements[grown].callsProject() ? LOOPS_OF_A_REPEATED_CALL : LOOPS;
  }

  /** Returns the value of each statement. */
  Object[] run(int grown, int wantedSize) throws ReflectiveOperationException {
    values = new Object[statements.length];
    size = wantedSize;
    for (int i = 0; i < statements.length; i++) {
      values[i] = i == grown ? grow(statements[i]) : statements[i].make(inputs(statements[i], 0), 0);
    }
    return values;
  }

  private Object grow(Statement statement) throws ReflectiveOperationException {
    switch (statement.kind) {
      case "number":
        return Statement.number(statement.sort, 0, size);
      case "text":
        char[] letters = new char[size];
        for (int i = 0; i < size; i++) {
          letters[i] = statement.items.length == 0 ? 'a' : (char) statement.items[i % statement.items.length];
        }
        return new String(letters);
      case "call":
        Object last = null;
        for (int i = 0; i < size; i++) {
          last = statement.make(inputs(statement, shift(i)), 0);
        }
        return last;
      default:
        Object array = Array.newInstance(statement.type, size);
        for (int i = 0; i < size; i++) {
          Array.set(array, i, element(statement, i));
        }
        return array;
    }
  }

  private Object element(Statement array, int index) throws ReflectiveOperationException {
    if (array.inputs.length > 0) {
      return variant(array.inputs[index % array.inputs.length], shift(index));
    }
    long bits = array.items.length == 0 ? 0 : array.items[index % array.items.length];
    return Statement.number(array.sort, bits, shift(index));
  }

  /** Every number below the size once, out of order: equal or sorted items are the best case of most code. */
  private int shift(int index) {
    return (int) (index * 2_654_435_761L % size);
  }

  private Object[] inputs(Statement statement, int shift) throws ReflectiveOperationException {
    Object[] inputs = new Object[statement.inputs.length];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = variant(statement.inputs[i], i == 0 && statement.hasReceiver() ? 0 : shift);
    }
    return inputs;
  }

  /** The value of a statement, made again from other numbers and texts. */
  private Object variant(int index, int shift) throws ReflectiveOperationException {
    Statement statement = statements[index];
    if (shift == 0 || statement.hasReceiver()) {
      return values[index];
    }
    try {
      return statement.make(inputs(statement, shift), shift);
    } catch (InvocationTargetException rejected) {
      return values[index];
    }
  }
}
