package katabook.agent;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists and runs the tests of JUnit files: see `SuitePlan` in junit/index.ts. */
final class Suites {
  private final Program program;
  private final List<?> order;
  private final Map<String, Framework> frameworks = new LinkedHashMap<>();

  /** Names have no package, since a repair of the student's packaging may move the suite. */
  private record Id(String framework, String root, String owner, String method, String key) {
    static Id parse(String text) {
      String[] parts = text.split("\t", 5);
      return parts.length == 5 ? new Id(parts[0], parts[1], parts[2], parts[3], parts[4]) : null;
    }

    String text() {
      return String.join("\t", framework, root, owner, method, key);
    }
  }

  private record Listed(Id id, String name, boolean disabled, int position) {}

  Suites(Program program, Map<String, Object> plan) {
    this.program = program;
    order = Json.asList(plan.get("order"));
    List<Object> uses = new ArrayList<>(Json.asList(plan.get("uses")));
    if (program.processPerPart) uses.add(Framework.OWN_JVM);
    try {
      for (Object use : uses) {
        Framework runner = Framework.warmedUp(use, uses);
        if (runner != null) frameworks.put((String) use, runner);
      }
    } catch (ReflectiveOperationException error) {
      Throwable cause = error.getCause() == null ? error : error.getCause();
      throw new IllegalStateException("JUnit did not start: " + cause, error);
    }
  }

  Map<String, Object> list(String file, Classes classes) throws InvocationTargetException {
    // A test that did not compile may have lost its annotation, and would be missed.
    Fault incomplete = program.lostIn(file);
    if (incomplete != null) throw incomplete;

    List<Listed> tests = new ArrayList<>();
    Set<Class<?>> owners = new HashSet<>();
    for (Class<?> root : rootsIn(file, classes)) {
      // An outer class's runner may already have brought in its tests.
      if (owners.contains(root)) continue;
      String rootName = nameOf(root);
      boolean isMain = ("/" + file).endsWith("/" + rootName + ".java") || isOnly(root, file);
      String prefix = isMain ? "" : root.getSimpleName() + " ";
      for (Map.Entry<String, Framework> entry : frameworks.entrySet()) {
        for (Framework.Test test : entry.getValue().list(root)) {
          owners.add(test.owner());
          Id id = new Id(entry.getKey(), rootName, nameOf(test.owner()), test.method(), test.key());
          int position = order.indexOf(id.owner() + " " + id.method());
          tests.add(new Listed(id, prefix + test.name(), test.disabled(), position));
        }
      }
    }
    tests.sort(Comparator.comparingInt(Listed::position));
    List<Object> wire = new ArrayList<>();
    for (Listed test : tests) {
      String id = test.id().text();
      wire.add(test.disabled() ? List.of(id, test.name(), true) : List.of(id, test.name()));
    }
    return Json.object("value", wire);
  }

  Map<String, Object> run(String file, String text, World world) {
    Classes classes = world.classes;
    Id id = Id.parse(text);
    Framework framework = id == null ? null : frameworks.get(id.framework());
    if (framework == null) throw Verdicts.absent();
    Class<?> root = null;
    for (Class<?> candidate : rootsIn(file, classes)) {
      if (nameOf(candidate).equals(id.root())) root = candidate;
    }
    if (root == null) throw absent(file);
    refuseIfLost(root, id.method());
    if (program.lostClass(id.owner()) != null) throw program.lostClass(id.owner());
    refuseIfLost(classes.find(id.owner()), id.method());
    Framework.Verdict verdict = framework.run(root, id.key());
    if (verdict.outcome() == Framework.Outcome.ABSENT) throw absent(file);
    return Verdicts.reply(verdict, world);
  }

  /** A compile error is the likeliest reason, and says more. */
  private Fault absent(String file) {
    Fault error = program.errorIn(file);
    return error == null ? Verdicts.absent() : error;
  }

  /** JUnit would pass over a test or a set-up that has lost its annotation, without a word. */
  private void refuseIfLost(Class<?> type, String method) {
    if (type == null || !program.classes.containsKey(type.getName())) return;
    String name = nameOf(type);
    Fault fault = program.lostClass(name);
    if (fault == null) fault = program.lostMember(name, method);
    if (fault == null) fault = program.lostSetUp(name);
    if (fault != null) throw fault;
    refuseIfLost(type.getSuperclass(), method);
    for (Class<?> parent : type.getInterfaces()) refuseIfLost(parent, method);
    if (!Modifier.isStatic(type.getModifiers())) refuseIfLost(type.getEnclosingClass(), method);
  }

  /** The classes that can be run by themselves, outer ones first. */
  private List<Class<?>> rootsIn(String file, Classes classes) {
    List<Class<?>> roots = new ArrayList<>();
    for (Program.Compiled compiled : program.classes.values()) {
      if (!compiled.file().equals(file)) continue;
      Class<?> type = classes.load(compiled.binaryName());
      boolean isStaticMember = type.isMemberClass() && Modifier.isStatic(type.getModifiers());
      if (type.getEnclosingClass() == null || isStaticMember) roots.add(type);
    }
    roots.sort(Comparator.comparing(Class::getName));
    return roots;
  }

  private boolean isOnly(Class<?> root, String file) {
    for (Program.Compiled compiled : program.classes.values()) {
      if (compiled.file().equals(file) && !compiled.binaryName().startsWith(root.getName()))
        return false;
    }
    return true;
  }

  private static String nameOf(Class<?> type) {
    return type.getName().substring(type.getName().lastIndexOf('.') + 1).replace('$', '.');
  }
}
