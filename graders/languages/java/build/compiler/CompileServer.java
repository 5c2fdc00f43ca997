package katabook.compiler;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import katabook.agent.Json;
import katabook.agent.JsonLines;
import katabook.agent.JsonWriter;

/**
 * Keeps javac warm. Each line of input is a `CompileRequest` and gets a line with a `Compilation`:
 * see compiler-process.ts. Its arguments are the jars of the class path.
 */
public final class CompileServer {
  public static void main(String[] jars) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files =
        javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    files.setLocation(StandardLocation.CLASS_PATH, List.of(jars).stream().map(File::new).toList());
    files.setLocation(StandardLocation.SOURCE_PATH, List.of());

    Listings libraries = new Listings(files);
    JsonLines requests = new JsonLines(System.in);
    for (Map<String, Object> request; (request = requests.next()) != null; ) {
      Map<String, Object> reply;
      try {
        reply = new Compilation(javac, libraries, request).run();
      } catch (RuntimeException | Error crash) {
        Throwable cause = crash.getCause() == null ? crash : crash.getCause();
        reply = Json.object("crash", cause.getClass().getSimpleName());
      }
      System.out.write(JsonWriter.line("", reply));
      System.out.flush();
    }
  }
}
