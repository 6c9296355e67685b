package joulegate.runner;

import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** One line of a script, as the generator's calls.cpp writes it: "INPUTS:KIND DETAILS". */
final class Statement {
  private static final ClassLoader LOADER = Statement.class.getClassLoader();

  final int[] inputs;
  final String kind;
  char sort; // of a number, or of the items
  long[] items;
  Class<?> type; // of a class literal, or of an array's elements
  private Member member;

  Statement(String line) {
    String positions = line.substring(0, line.indexOf(':'));
    inputs = positions.isEmpty() ? new int[0] : Arrays.stream(positions.split(" ")).mapToInt(Integer::parseInt).toArray();
    String[] words = line.substring(positions.length() + 1).split(" ");
    kind = words[0];
    if (kind.equals("call")) {
      member = find(typeOf("L" + words[1] + ";"), words[2], words[3]);
    } else if (!kind.equals("null")) {
      sort = words[1].charAt(0);
      type = typeOf(words[1]);
      items = Arrays.stream(words).skip(2).mapToLong(Long::parseLong).toArray();
    }
  }

  boolean hasReceiver() {
    return member != null && !(member instanceof Constructor) && !Modifier.isStatic(member.getModifiers());
  }

  boolean callsProject() {
    return member != null && !member.getDeclaringClass().getName().startsWith("java.");
  }

  /** A literal moves by `shift`, so that variants differ. */
  Object make(Object[] given, int shift) throws ReflectiveOperationException {
    switch (kind) {
      case "call":
        return call(given);
      case "class":
        return type;
      case "number":
        return number(sort, items[0], shift);
      case "text":
        StringBuilder text = new StringBuilder();
        for (long letter : items) {
          text.append((char) letter);
        }
        return (shift == 0 ? text : text.append(shift)).toString();
      case "null":
        return null;
      default:
        Object array = Array.newInstance(type, Math.max(given.length, items.length));
        for (int i = 0; i < Array.getLength(array); i++) {
          Array.set(array, i, i < given.length ? given[i] : number(sort, items[i], shift));
        }
        return array;
    }
  }

  static Object number(char sort, long bits, int shift) {
    switch (sort) {
      case 'Z':
        return bits != 0;
      case 'B':
        return (byte) (bits + shift);
      case 'C':
        return (char) (shift == 0 ? bits : 'a' + shift % 26);
      case 'S':
        return (short) (bits + shift);
      case 'I':
        return (int) (bits + shift);
      case 'J':
        return bits + shift;
      case 'F':
        return (float) (Double.longBitsToDouble(bits) + shift);
      default:
        return Double.longBitsToDouble(bits) + shift;
    }
  }

  private Object call(Object[] given) throws ReflectiveOperationException {
    if (member instanceof Constructor) {
      return ((Constructor<?>) member).newInstance(given);
    }
    Object receiver = hasReceiver() ? given[0] : null;
    Object[] arguments = hasReceiver() ? Arrays.copyOfRange(given, 1, given.length) : given;
    if (member instanceof Method) {
      return ((Method) member).invoke(receiver, arguments);
    }
    if (arguments.length > 0) {
      ((Field) member).set(receiver, arguments[0]);
    }
    return ((Field) member).get(receiver);
  }

  private static Class<?> typeOf(String descriptor) {
    return MethodType.fromMethodDescriptorString("()" + descriptor, LOADER).returnType();
  }

  private static Member find(Class<?> owner, String name, String descriptor) {
    try {
      if (!descriptor.startsWith("(")) {
        return opened(owner.getDeclaredField(name));
      }
      Class<?>[] parameters = MethodType.fromMethodDescriptorString(descriptor, LOADER).parameterArray();
      if (name.equals("<init>")) {
        return opened(owner.getDeclaredConstructor(parameters));
      }
      return opened(owner.getDeclaredMethod(name, parameters));
    } catch (ReflectiveOperationException missing) {
      throw new IllegalArgumentException(missing);
    }
  }

  /** A test in the class's package could call it. */
  private static <T extends AccessibleObject & Member> Member opened(T member) {
    if (!member.getDeclaringClass().getName().startsWith("java.")) {
      member.setAccessible(true);
    }
    return member;
  }
}
