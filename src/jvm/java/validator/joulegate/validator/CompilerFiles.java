package joulegate.validator;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Gives the compiler the classes of the class path, and keeps those that it writes in memory. */
final class CompilerFiles extends ForwardingJavaFileManager<JavaFileManager> {
  private static final URI IN_MEMORY = URI.create("memory:///some.class");

  final Map<String, ByteArrayOutputStream> written = new TreeMap<>();
  private final Classes classes;

  private final class ClassFile extends SimpleJavaFileObject {
    final String name;

    ClassFile(String name) {
      super(IN_MEMORY, Kind.CLASS);
      this.name = name;
    }

    @Override
    public String getName() {
      return name + ".class";
    }

    @Override
    public InputStream openInputStream() throws IOException {
      byte[] bytes = classes.forCompiling(name);
      if (bytes == null) {
        throw new IOException("it cannot be unpacked");
      }
      return new ByteArrayInputStream(bytes);
    }

    @Override
    public OutputStream openOutputStream() {
      written.put(name, new ByteArrayOutputStream());
      return written.get(name);
    }
  }

  CompilerFiles(JavaFileManager jdk, Classes classes) {
    super(jdk);
    this.classes = classes;
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
    if (location != StandardLocation.CLASS_PATH) {
      return super.list(location, packageName, kinds, recurse);
    }
    List<JavaFileObject> found = new ArrayList<>();
    if (kinds.contains(JavaFileObject.Kind.CLASS)) {
      for (String name : classes.namesIn(packageName)) {
        found.add(new ClassFile(name));
      }
    }
    return found;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof ClassFile ? ((ClassFile) file).name.replace('/', '.') : super.inferBinaryName(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
    return new ClassFile(name);
  }
}
