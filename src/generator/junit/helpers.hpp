// The members that a suite gets when one of its tests uses them.
#pragma once

#include <string_view>

namespace joulegate::generator {

inline constexpr std::string_view folder_field = "tempDir";
inline constexpr std::string_view junit5_folder = "@TempDir\nFile tempDir;";
inline constexpr std::string_view junit4_folder =
    "@org.junit.Rule\npublic final TemporaryFolder tempDir = new TemporaryFolder();";

inline constexpr std::string_view inject_name = "inject";
inline constexpr std::string_view inject_method =
    R"(private static void inject(Object target, Class<?> owner, String name, Object value) throws Exception {
    java.lang.reflect.Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    field.set(target, value);
})";

// Its answers by default are those of Mock.java.
inline constexpr const char* fake_name = "Fake";
inline constexpr std::string_view fake_class =
    R"(private static final class Fake implements java.lang.reflect.InvocationHandler {
    static final Object FIRST_ARGUMENT = new Object();
    private final java.util.Map<String, Object[]> answers = new java.util.HashMap<String, Object[]>();
    private final java.util.List<String> methods = new java.util.ArrayList<String>();
    private final java.util.List<Object[]> arguments = new java.util.ArrayList<Object[]>();

    static <T> T of(Class<T> type) {
        Class<?>[] types = {type};
        return type.cast(java.lang.reflect.Proxy.newProxyInstance(Fake.class.getClassLoader(), types, new Fake()));
    }

    static void answer(Object fake, String method, Object value) {
        answer(fake, method, value, value);
    }

    static void answer(Object fake, String method, Object first, Object later) {
        behind(fake).answers.put(method, new Object[] {first, later});
    }

    static int count(Object fake, String method) {
        return java.util.Collections.frequency(behind(fake).methods, method);
    }

    static Object argument(Object fake, String method, int index) {
        return behind(fake).arguments.get(behind(fake).methods.indexOf(method))[index];
    }

    private static Fake behind(Object fake) {
        return (Fake) java.lang.reflect.Proxy.getInvocationHandler(fake);
    }

    @Override
    public Object invoke(Object fake, java.lang.reflect.Method method, Object[] given) throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            return given == null ? method.invoke(this) : Boolean.valueOf(fake == given[0]);
        }
        Object[] values = answers.get(method.getName());
        Object value = values == null ? nothing(method.getReturnType()) : values[0];
        if (values != null) {
            values[0] = values[1];
        }
        methods.add(method.getName());
        arguments.add(given);
        if (value instanceof Throwable) {
            throw (Throwable) value;
        }
        return value == FIRST_ARGUMENT ? given[0] : value;
    }

    private static Object nothing(Class<?> type) throws Exception {
        if (type.isPrimitive() && type != void.class) {
            return java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(type, 1), 0);
        }
        if (type == Iterable.class || type == java.util.Collection.class || type == java.util.List.class) {
            return new java.util.ArrayList<Object>();
        }
        if (type == java.util.Set.class || type == java.util.Map.class) {
            return type == java.util.Set.class ? new java.util.HashSet<Object>() : new java.util.HashMap<Object, Object>();
        }
        return type.getName().equals("java.util.Optional") ? type.getMethod("empty").invoke(null) : null;
    }
})";

}  // namespace joulegate::generator
