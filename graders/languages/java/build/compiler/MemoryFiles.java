package katabook.compiler;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import katabook.agent.Json;

/** Sources and classes that never touch the disk. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  /** Each is a `CompiledClass`: see compiler-process.ts. */
  final List<Object> classes = new ArrayList<>();

  /** The paths of the sources that can observe an identity hash. */
  final Set<String> seeingIdentityHashes = new HashSet<>();

  MemoryFiles(JavaFileManager libraries) {
    super(libraries);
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
  public JavaFileObject getJavaFileForOutput(
      Location location, String name, JavaFileObject.Kind kind, FileObject source) {
    return new SimpleJavaFileObject(uriOf(name + kind.extension), kind) {
      @Override
      public OutputStream openOutputStream() {
        return new ByteArrayOutputStream() {
          @Override
          public void close() {
            String bytes = Base64.getEncoder().encodeToString(toByteArray());
            String path = pathOf(source);
            Map<String, Object> entry = Json.object("name", name, "file", path, "bytes", bytes);
            if (seeingIdentityHashes.contains(path)) entry.put("seesIdentityHashes", true);
            classes.add(entry);
          }
        };
      }
    };
  }

  static URI uriOf(String path) {
    try {
      return new URI("memory", null, "/" + path, null);
    } catch (URISyntaxException error) {
      throw new IllegalArgumentException(error);
    }
  }
}
