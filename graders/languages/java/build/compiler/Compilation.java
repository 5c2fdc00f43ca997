package katabook.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import katabook.agent.Json;

/** One run of javac, which stops after the first phase that finds errors. */
final class Compilation {
  private static final List<String> OPTIONS =
      List.of(
          "-proc:none",
          "-implicit:none",
          "-g",
          "-nowarn",
          "-Xlint:none",
          "-Xmaxerrs",
          "2000",
          // Concatenation through invokedynamic costs every agent 100 ms to start.
          "-XDstringConcat=inline");

  /** Each one walks its file. */
  private static final int MAX_MISMATCHES = 500;

  private final JavaCompiler javac;
  private final MemoryFiles files;
  private final Map<String, Object> request;
  private final List<Object> problems = new ArrayList<>();
  private final List<Diagnostic<?>> errors = new ArrayList<>();
  private final Map<String, Object> probed = Json.object();

  Compilation(JavaCompiler javac, JavaFileManager libraries, Map<String, Object> request) {
    this.javac = javac;
    this.request = request;
    files = new MemoryFiles(libraries, listAt("classPath"));
  }

  Map<String, Object> run() throws IOException {
    JavacTask task = newTask();
    Iterable<? extends CompilationUnitTree> units = task.parse();
    if (!problems.isEmpty()) return failure("syntax", List.of());

    try {
      task.analyze();
    } catch (IllegalStateException crash) {
      // javac sometimes trips over its own recovery from an error that it has already reported.
      if (problems.isEmpty() || crash.getCause() instanceof VirtualMachineError) throw crash;
      return failure("meaning", List.of());
    }
    if (request.get("probe") instanceof String variable) {
      for (CompilationUnitTree unit : units) new Probes(task, variable, probed).scan(unit, null);
    }
    for (int i = 0; i < Math.min(errors.size(), MAX_MISMATCHES); i++) {
      Map<String, Object> problem = Json.asObject(problems.get(i));
      for (CompilationUnitTree unit : units) {
        if (!MemoryFiles.pathOf(unit.getSourceFile()).equals(problem.get("file"))) continue;
        problem.put("calls", Mismatches.at(errors.get(i), unit, task));
      }
    }
    if (!problems.isEmpty() || Boolean.TRUE.equals(request.get("repaired"))) {
      Survey survey = new Survey(task, listAt("lostMethods"));
      for (CompilationUnitTree unit : units) survey.scan(unit, null);
      problems.addAll(survey.usesOfLostFields);
      if (!problems.isEmpty() || survey.foundLostOverride) return failure("meaning", survey.types);
    }

    // Generating code rewrites the trees.
    Map<String, Object> sites = Json.object();
    IdentityHashes hashes = new IdentityHashes(task);
    for (CompilationUnitTree unit : units) {
      hashes.scan(unit, null);
      String path = MemoryFiles.pathOf(unit.getSourceFile());
      if (listAt("measure").contains(path)) sites.put(path, new BranchSites(task, unit).sites());
    }

    task.generate();
    if (!problems.isEmpty()) return failure("meaning", List.of());
    return Json.object(
        "classes", files.classes, "sites", sites, "seesHashes", hashes.found, "probed", probed);
  }

  private List<?> listAt(String key) {
    return request.get(key) instanceof List<?> list ? list : List.of();
  }

  private JavacTask newTask() {
    List<JavaFileObject> sources = new ArrayList<>();
    for (Object item : listAt("sources")) {
      Map<String, Object> source = Json.asObject(item);
      sources.add(new MemoryFiles.Source((String) source.get("path"), (String) source.get("text")));
    }
    List<String> options = new ArrayList<>(OPTIONS);
    if (request.get("release") != null) {
      options.addAll(List.of("--release", request.get("release").toString()));
    }
    JavacTask task =
        (JavacTask) javac.getTask(Writer.nullWriter(), files, this::report, options, null, sources);
    task.setLocale(Locale.ROOT);
    return task;
  }

  private Map<String, Object> failure(String phase, List<Object> types) {
    return Json.object("phase", phase, "problems", problems, "types", types, "probed", probed);
  }

  private void report(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (diagnostic.getKind() != Diagnostic.Kind.ERROR) return;
    errors.add(diagnostic);
    JavaFileObject source = diagnostic.getSource();
    boolean inMemory = source != null && "memory".equals(source.toUri().getScheme());
    problems.add(
        Json.object(
            "file", inMemory ? MemoryFiles.pathOf(source) : null,
            "offset", Math.max(0, diagnostic.getPosition()),
            "code", diagnostic.getCode().replace("compiler.err.", ""),
            "message", diagnostic.getMessage(Locale.ROOT)));
  }
}
