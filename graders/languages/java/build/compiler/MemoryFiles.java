package katabook.compiler;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import katabook.agent.Json;

/** Sources and classes that never touch the disk. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  /** Each is a `CompiledClass`: see compiler-process.ts. */
  final List<Object> classes = new ArrayList<>();

  /** `CompiledClass`es that came with the request, and stand ahead of the libraries. */
  private final List<?> classPath;

  MemoryFiles(JavaFileManager libraries, List<?> classPath) {
    super(libraries);
    this.classPath = classPath;
  }

  private static final class Built extends SimpleJavaFileObject {
    private final String binaryName;
    private final String base64;

    Built(String binaryName, String base64) {
      super(uriOf(binaryName + Kind.CLASS.extension), Kind.CLASS);
      this.binaryName = binaryName;
      this.base64 = base64;
    }

    @Override
    public InputStream openInputStream() {
      return new ByteArrayInputStream(Base64.getDecoder().decode(base64));
    }
  }

  static final class Source extends SimpleJavaFileObject {
    private final String text;

    Source(String path, String text) {
      super(uriOf(path), Kind.SOURCE);
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    /** A public class may sit in a file of any name. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }
  }

  static String pathOf(FileObject source) {
    return source.toUri().getPath().substring(1);
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    Iterable<JavaFileObject> others = super.list(location, packageName, kinds, recurse);
    if (location != StandardLocation.CLASS_PATH) return others;
    List<JavaFileObject> found = new ArrayList<>();
    for (Object entry : classPath) {
      String name = (String) Json.asObject(entry).get("name");
      if (!name.substring(0, name.lastIndexOf('.')).equals(packageName)) continue;
      found.add(new Built(name, (String) Json.asObject(entry).get("bytes")));
    }
    others.forEach(found::add);
    return found;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof Built built ? built.binaryName : super.inferBinaryName(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String name, JavaFileObject.Kind kind, FileObject source) {
    return new SimpleJavaFileObject(uriOf(name + kind.extension), kind) {
      @Override
      public OutputStream openOutputStream() {
        return new ByteArrayOutputStream() {
          @Override
          public void close() {
            String bytes = Base64.getEncoder().encodeToString(toByteArray());
            classes.add(Json.object("name", name, "file", pathOf(source), "bytes", bytes));
          }
        };
      }
    };
  }

  private static URI uriOf(String path) {
    try {
      return new URI("memory", null, "/" + path, null);
    } catch (URISyntaxException error) {
      throw new IllegalArgumentException(error);
    }
  }
}
