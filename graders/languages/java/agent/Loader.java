package katabook.agent;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Enumeration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Defines the classes of the working folder and of the course's libraries anew, so that their
 * statics are fresh. jvm-sharing.ts says when that is as good as a new JVM.
 */
final class Loader extends ClassLoader {
  private static final String HOOKS = "katabook.agent.hooks.";

  /** junit/components.ts has the same list. */
  private static final String[] FRAMEWORK = {
    "org.junit.", "junit.", "org.hamcrest.", "org.opentest4j.", "org.apiguardian."
  };

  /** The same ones are asked for after each reset. */
  private static final Map<String, Class<?>> OF_JDK = new ConcurrentHashMap<>();

  volatile boolean loadedOnlyHarmless = true;

  private final Program program;

  Loader(Program program) {
    super(ClassLoader.getPlatformClassLoader());
    this.program = program;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    // The hooks and JUnit are loaded once, beside the agent.
    if (name.startsWith(HOOKS) || (program.suites != null && isFramework(name))) {
      return getSystemClassLoader().loadClass(name);
    }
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

  /** False until some code has asked for a class that can start one. */
  static boolean mayStartProcesses() {
    return OF_JDK.containsKey("java.lang.ProcessBuilder")
        || OF_JDK.containsKey("java.lang.Runtime");
  }

  private static boolean isFramework(String name) {
    for (String prefix : FRAMEWORK) {
      if (name.startsWith(prefix)) return true;
    }
    return false;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String path = Classes.pathOf(name);
    boolean isBuilt = program.classes.containsKey(name);
    try (InputStream file = isBuilt ? open(path) : getSystemResourceAsStream(path)) {
      if (file == null) throw new ClassNotFoundException(name);
      if (!program.harmless.contains(name)) loadedOnlyHarmless = false;
      byte[] bytes = file.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException error) {
      throw new ClassNotFoundException(name, error);
    }
  }

  /** Windows 10 takes a name such as Aux.class for a device, except in a path with this prefix. */
  private static InputStream open(String path) throws IOException {
    File file = new File(path);
    boolean isPlain = File.separatorChar == '/' || file.isFile();
    return new FileInputStream(isPlain ? path : "\\\\.\\" + file.getAbsolutePath());
  }

  @Override
  public URL getResource(String name) {
    return getSystemResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return getSystemResources(name);
  }
}
