package katabook.agent;

import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The classes of one part, by the names that a script uses. */
final class Classes {
  private static final ClassLoader SYSTEM = ClassLoader.getSystemClassLoader();

  final ClassLoader loader;

  private final Program program;
  private volatile boolean namedJdkClass;
  private final Map<String, Class<?>> byName = new HashMap<>();
  private final Map<Class<?>, Object> compactInstances = new HashMap<>();

  Classes(Program program) {
    this.program = program;
    loader = program.needsSystemLoader ? SYSTEM : new Loader(program);
  }

  /** Whether every class that was used is known to leave the JVM as it found it. */
  boolean wereHarmless() {
    return loader instanceof Loader own && own.loadedOnlyHarmless && !namedJdkClass;
  }

  static String pathOf(String binaryName) {
    return binaryName.replace('.', '/') + ".class";
  }

  /** Whether it comes from the submission or the course, and not from the JDK or the agent. */
  static boolean isGuest(Class<?> type) {
    ClassLoader owner = type.getClassLoader();
    return owner instanceof Loader
        || (owner == SYSTEM && !type.getName().startsWith("katabook.agent."));
  }

  /** The class that a script means by a simple, nested or qualified name. */
  Class<?> named(String name) {
    Class<?> known = byName.get(name);
    if (known != null) return known;
    Class<?> type = find(name);
    Fault lost = program.lostClass(name);
    if (lost != null) throw lost;
    if (type == null) {
      throw Fault.notFound("There is no class named " + name + ".").among(name, names());
    }
    byName.put(name, type);
    return type;
  }

  /** Null when there is none. A class at the top level wins over a nested one. */
  Class<?> find(String name) {
    String nested = null;
    for (Program.Compiled compiled : program.classes.values()) {
      String binaryName = compiled.binaryName();
      if (compiled.name().equals(name) || binaryName.equals(name)) return load(binaryName);
      if (nested == null && Program.isNamed(binaryName.replace('$', '.'), name))
        nested = binaryName;
    }
    if (nested != null) return load(nested);
    try {
      // Only by its full name, or the JDK's `Stack` would stand in for one that was not handed in.
      Class<?> foreign = loader.loadClass(name);
      namedJdkClass |= !isGuest(foreign);
      return foreign;
    } catch (ClassNotFoundException | NoClassDefFoundError absent) {
      // The error comes where file names ignore case, and a class differs from the name only so.
      return null;
    }
  }

  /** A class of the build. */
  Class<?> load(String binaryName) {
    try {
      return loader.loadClass(binaryName);
    } catch (ClassNotFoundException deleted) {
      throw new Fault("error", "The code removed its own file " + pathOf(binaryName) + ".");
    }
  }

  /**
   * The object whose members a script reaches through a compact source file's name, as it reaches
   * the static members of a class. Null for any other class.
   */
  Object compactInstance(Class<?> type) throws ReflectiveOperationException {
    Program.Compiled compiled = program.classes.get(type.getName());
    if (compiled == null || !compiled.isCompact()) return null;
    if (!compactInstances.containsKey(type)) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      compactInstances.put(type, constructor.newInstance());
    }
    return compactInstances.get(type);
  }

  private List<String> names() {
    return program.classes.values().stream()
        .map(compiled -> compiled.name().substring(compiled.name().lastIndexOf('.') + 1))
        .filter(simple -> !simple.isEmpty() && !Character.isDigit(simple.charAt(0)))
        .toList();
  }
}
