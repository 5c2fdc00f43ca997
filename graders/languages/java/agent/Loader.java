package katabook.agent;

import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Defines the submission and the course's libraries anew, which is what resets their statics. */
final class Loader extends ClassLoader {
  private static final String HOOKS = "katabook.agent.hooks.";

  /** junit/components.ts has the same list. */
  private static final String[] FRAMEWORK = {
    "org.junit.", "junit.", "org.hamcrest.", "org.opentest4j.", "org.apiguardian."
  };

  /** The same ones are asked for after each reset. */
  private static final Map<String, Class<?>> OF_JDK = new ConcurrentHashMap<>();

  private final Program program;
  private final Map<String, Class<?>> byName = new HashMap<>();

  Loader(Program program) {
    super(ClassLoader.getPlatformClassLoader());
    this.program = program;
  }

  /** The class that a script means by a simple, nested or qualified name. */
  Class<?> named(String name) {
    Class<?> known = byName.get(name);
    if (known != null) return known;
    Class<?> type = find(name);
    Fault lost = program.lostClass(name);
    if (lost != null) throw lost;
    if (type == null) {
      throw new Fault("not-found", "There is no class named " + name + ".").among(name, names());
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
    // Only by its full name, or the JDK's `Stack` would stand in for one that was not handed in.
    if (name.startsWith("java.") || name.startsWith("javax.")) return ofJdk(name);
    return program.libraryHas(name.replace('.', '/') + ".class") ? load(name) : null;
  }

  private Class<?> ofJdk(String name) {
    try {
      return loadClass(name);
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }

  Class<?> load(String binaryName) {
    try {
      return loadClass(binaryName);
    } catch (ClassNotFoundException error) {
      throw new IllegalStateException(error);
    }
  }

  private List<String> names() {
    List<String> names = new ArrayList<>();
    for (Program.Compiled compiled : program.classes.values()) {
      String simple = compiled.name().substring(compiled.name().lastIndexOf('.') + 1);
      if (!simple.isEmpty() && !Character.isDigit(simple.charAt(0))) names.add(simple);
    }
    return names;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith(HOOKS)) return Class.forName(name);
    if (program.suites != null && isFramework(name)) {
      try {
        // JUnit is loaded once, beside the agent, and no other class can take the place of one of
        // its own.
        return Class.forName(name, false, getSystemClassLoader());
      } catch (ClassNotFoundException notJUnitsOwn) {
        // A library may add to its packages.
      }
    }
    // Loggers and their handlers live in the JDK, and would outlast a reset.
    if (name.startsWith("java.util.logging.")) World.current().spoil();
    if (name.startsWith("java.")) {
      Class<?> known = OF_JDK.get(name);
      if (known == null) OF_JDK.put(name, known = super.loadClass(name, resolve));
      return known;
    }
    if (!program.classes.containsKey(name)) return super.loadClass(name, resolve);
    // Asking the parent first would cost an exception for each class after each reset.
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  private static boolean isFramework(String name) {
    for (String prefix : FRAMEWORK) {
      if (name.startsWith(prefix)) return true;
    }
    return false;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try {
      byte[] bytes = program.bytesOf(name);
      if (bytes == null) throw new ClassNotFoundException(name);
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException error) {
      throw new ClassNotFoundException(name, error);
    }
  }

  /** A library's resource, or else a file in the working folder, as with `java -cp .`. */
  @Override
  protected URL findResource(String name) {
    try {
      if (program.libraryHas(name)) {
        String entry = name.replace("%", "%25").replace(" ", "%20");
        return URI.create("jar:" + new File(program.libraryPath).toURI() + "!/" + entry).toURL();
      }
      File file = new File(".", name);
      return file.exists() ? file.toURI().toURL() : null;
    } catch (MalformedURLException | IllegalArgumentException notAName) {
      return null;
    }
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    URL url = findResource(name);
    return Collections.enumeration(url == null ? List.of() : List.of(url));
  }
}
