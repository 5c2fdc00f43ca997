package katabook.compiler;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import katabook.agent.Json;

/** Sources and classes that never touch the disk. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  final List<Object> classes = new ArrayList<>();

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
            classes.add(Json.object("name", name, "file", pathOf(source), "bytes", bytes));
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
