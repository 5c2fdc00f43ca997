package katabook.compiler;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;

/**
 * Remembers which classes each package of the JDK and of the libraries has. They never change, and
 * listing them anew is half of a small compilation. Nothing of a student's passes through here.
 */
final class Listings extends ForwardingJavaFileManager<JavaFileManager> {
  private final Map<List<Object>, List<JavaFileObject>> packages = new HashMap<>();
  private final Map<JavaFileObject, String> names = new IdentityHashMap<>();

  Listings(JavaFileManager libraries) {
    super(libraries);
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    List<Object> key = List.of(location, packageName, Set.copyOf(kinds), recurse);
    List<JavaFileObject> files = packages.get(key);
    if (files != null) return files;
    files = new ArrayList<>();
    for (JavaFileObject file : super.list(location, packageName, kinds, recurse)) {
      files.add(file);
      names.put(file, super.inferBinaryName(location, file));
    }
    if (!files.isEmpty()) packages.put(key, files);
    return files;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    String name = names.get(file);
    return name == null ? super.inferBinaryName(location, file) : name;
  }
}
