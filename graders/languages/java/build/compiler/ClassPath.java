package katabook.compiler;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import katabook.agent.Json;

/** Puts classes that came with a request ahead of the libraries, for a notebook's cell to use. */
final class ClassPath extends ForwardingJavaFileManager<JavaFileManager> {
  private final List<Built> classes = new ArrayList<>();

  private ClassPath(JavaFileManager libraries) {
    super(libraries);
  }

  /** `entries` is a list of `CompiledClass`, or null. */
  static JavaFileManager over(JavaFileManager libraries, Object entries) {
    if (entries == null) return libraries;
    ClassPath path = new ClassPath(libraries);
    for (Object item : Json.asList(entries)) {
      Map<String, Object> entry = Json.asObject(item);
      path.classes.add(new Built((String) entry.get("name"), (String) entry.get("bytes")));
    }
    return path;
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    Iterable<JavaFileObject> others = super.list(location, packageName, kinds, recurse);
    if (location != StandardLocation.CLASS_PATH || !kinds.contains(JavaFileObject.Kind.CLASS)) {
      return others;
    }
    List<JavaFileObject> found = new ArrayList<>();
    for (Built built : classes) {
      if (built.packageName().equals(packageName)) found.add(built);
    }
    others.forEach(found::add);
    return found;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof Built built ? built.binaryName : super.inferBinaryName(location, file);
  }

  private static final class Built extends SimpleJavaFileObject {
    private final String binaryName;
    private final String base64;

    Built(String binaryName, String base64) {
      super(MemoryFiles.uriOf(binaryName + Kind.CLASS.extension), Kind.CLASS);
      this.binaryName = binaryName;
      this.base64 = base64;
    }

    String packageName() {
      return binaryName.substring(0, Math.max(0, binaryName.lastIndexOf('.')));
    }

    @Override
    public InputStream openInputStream() {
      return new ByteArrayInputStream(Base64.getDecoder().decode(base64));
    }
  }
}
