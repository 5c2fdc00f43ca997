import com.sun.source.util.JavacTask;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.ToolProvider;

/** Prints graders/languages/java/build/repair/newer-apis.ts. Run it with the newest JDK's java. */
public final class NewerApis {
  private static final int OLDEST = 17;
  private static final String PACKAGES =
      "java\\.(lang|io|math|net|text|nio\\.file|nio\\.charset|time.*|util.*)";
  // Previews, and IO, whose name a student's own class may well have.
  private static final String LEFT_OUT = "StableValue|Structure.*|IO";

  public static void main(String[] args) {
    int newest = Runtime.version().feature();
    Map<Integer, Map<String, Set<String>>> apis = new HashMap<>();
    for (int release = OLDEST; release <= newest; release++) apis.put(release, apiOf(release));

    System.out.println("// Written by scripts/NewerApis.java, up to Java " + newest + ".\n");
    System.out.println("/** A release, the classes that it added to, and the methods as `name/arity`, or none for new classes. */");
    System.out.println("// prettier-ignore");
    System.out.println("export const NEWER_APIS: [since: number, classes: string, methods: string][] = [");
    for (int release = OLDEST + 1; release <= newest; release++) {
      Map<String, Set<String>> byMembers = new TreeMap<>();
      for (var type : apis.get(newest).entrySet()) {
        Set<String> now = apis.get(release).get(type.getKey());
        Set<String> before = apis.get(release - 1).get(type.getKey());
        if (now == null) continue;
        Set<String> added = new TreeSet<>(before == null ? Set.of() : now);
        added.removeIf(member -> before.contains(member) || !type.getValue().contains(member));
        if (before != null && added.isEmpty()) continue;
        byMembers.computeIfAbsent(String.join(" ", added), key -> new TreeSet<>()).add(type.getKey());
      }
      for (var group : byMembers.entrySet())
        System.out.printf("  [%d, '%s', '%s'],%n", release, String.join(" ", group.getValue()), group.getKey());
    }
    System.out.println("];");
  }

  private static Map<String, Set<String>> apiOf(int release) {
    List<String> options = List.of("--release", String.valueOf(release));
    JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, null);
    Elements elements = task.getElements();
    elements.getTypeElement("java.lang.Object");
    Map<String, Set<String>> api = new HashMap<>();
    for (Element one : elements.getModuleElement("java.base").getEnclosedElements()) {
      if (!one.toString().matches(PACKAGES)) continue;
      for (TypeElement type : ElementFilter.typesIn(one.getEnclosedElements())) {
        if (!isPublic(type) || type.getSimpleName().toString().matches(LEFT_OUT)) continue;
        Set<String> members = new HashSet<>();
        for (Element member : elements.getAllMembers(type)) {
          if (isPublic(member) && member instanceof ExecutableElement method)
            members.add(method.getSimpleName() + "/" + method.getParameters().size());
        }
        api.put(type.toString().substring("java.".length()), members);
      }
    }
    return api;
  }

  private static boolean isPublic(Element element) {
    return element.getModifiers().contains(Modifier.PUBLIC);
  }
}
