package katabook.agent;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists and runs the tests of JUnit files: see `SuitePlan` in junit/index.ts. */
final class Suites {
  private static final String ABSENT = "With this code, the suite does not get to this test.";

  private final Program program;
  private final List<?> order;
  private final List<?> files;
  private final Map<String, Framework> frameworks;
  private final boolean hidesAssertions;

  private record Listed(List<Object> wire, int position) {}

  Suites(Program program, Map<String, Object> plan) {
    this.program = program;
    order = Json.asList(plan.get("order"));
    files = Json.asList(plan.get("files"));
    hidesAssertions = Boolean.TRUE.equals(plan.get("hidesAssertions"));
    List<Object> uses = new ArrayList<>(Json.asList(plan.get("uses")));
    if (program.processPerPart) uses.add(Framework.OWN_JVM);
    try {
      frameworks = Framework.warmedUp(uses);
    } catch (ReflectiveOperationException error) {
      Throwable cause = error.getCause() == null ? error : error.getCause();
      throw new IllegalStateException("JUnit did not start: " + cause, error);
    }
  }

  Map<String, Object> list(String file, Classes classes) throws InvocationTargetException {
    // A test that did not compile may have lost its annotation, and would be missed.
    Fault incomplete = program.lostWith("file", file);
    if (incomplete != null) throw incomplete;

    List<Listed> tests = new ArrayList<>();
    Set<String> owners = new HashSet<>();
    for (Class<?> root : rootsIn(file, classes)) {
      // An outer class's runner may already have brought in its tests.
      if (owners.contains(root.getName())) continue;
      String rootName = nameOf(root);
      boolean isMain = ("/" + file).endsWith("/" + rootName + ".java") || isOnly(root, file);
      String prefix = isMain ? "" : root.getSimpleName() + " ";
      for (Map.Entry<String, Framework> entry : frameworks.entrySet()) {
        for (Framework.Test test : entry.getValue().list(root)) {
          if (isListedElsewhere(test.owner(), file)) continue;
          owners.add(test.owner());
          // Names have no package, since a repair of the student's packaging may move the suite.
          String owner = Program.nameOf(test.owner());
          String id = String.join("\t", entry.getKey(), rootName, owner, test.method(), test.key());
          List<Object> marks = Marks.of(classes.find(owner), test.method());
          List<Object> wire = List.of(id, prefix + test.name(), test.disabled(), marks);
          tests.add(new Listed(wire, order.indexOf(owner + " " + test.method())));
        }
      }
    }
    tests.sort(Comparator.comparingInt(Listed::position));
    return Json.object("value", tests.stream().map(Listed::wire).toList());
  }

  Map<String, Object> run(String file, String id, World world) {
    String[] parts = id.split("\t", 5);
    if (parts.length < 5 || !frameworks.containsKey(parts[0])) throw Fault.notFound(ABSENT);
    String owner = parts[2];
    String method = parts[3];
    for (Class<?> root : rootsIn(file, world.classes)) {
      if (!nameOf(root).equals(parts[1])) continue;
      refuseIfLost(root, method);
      if (program.lostClass(owner) != null) throw program.lostClass(owner);
      refuseIfLost(world.classes.find(owner), method);
      Framework framework = frameworks.get(parts[0]);
      Map<String, Object> reply = framework.run(root, parts[4]).reply(world);
      if (reply == null) continue;
      // The code may have switched `assert` off for the classes that were loaded after it.
      boolean canFail = !hidesAssertions && root.desiredAssertionStatus() && framework.canFail();
      return canFail ? reply : Json.object("tampered", true);
    }
    // A compile error is the likeliest reason, and says more.
    Fault error = program.errorIn(file);
    throw error == null ? Fault.notFound(ABSENT) : error;
  }

  /** A JUnit 4 `Suite` gathers the tests of classes that the case may name too. */
  private boolean isListedElsewhere(String owner, String file) {
    Program.Compiled compiled = program.classes.get(owner);
    return compiled != null && !compiled.file().equals(file) && files.contains(compiled.file());
  }

  /** JUnit would pass over a test or a set-up that has lost its annotation, without a word. */
  private void refuseIfLost(Class<?> type, String method) {
    if (type == null || !program.classes.containsKey(type.getName())) return;
    String name = nameOf(type);
    Fault fault = program.lostClass(name);
    if (fault == null) fault = program.lostMember(name, method);
    if (fault == null) fault = program.lostWith("owner", name, "setsUp", true);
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
    return program.classes.values().stream()
        .allMatch(one -> !one.file().equals(file) || one.binaryName().startsWith(root.getName()));
  }

  private static String nameOf(Class<?> type) {
    return Program.nameOf(type.getName());
  }
}
