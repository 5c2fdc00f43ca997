package katabook.agent;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Enumeration;

/**
 * Defines the classes of the working folder and of the course's libraries anew, so that their
 * statics are fresh. jvm-sharing.ts says when that is as good as a new JVM.
 */
final class Loader extends ClassLoader {
  /** junit/components.ts has the same list. */
  private static final String[] FRAMEWORK = {
    "org.junit.", "junit.", "org.hamcrest.", "org.opentest4j.", "org.apiguardian."
  };

  volatile boolean loadedOnlyHarmless = true;

  private final Program program;

  Loader(Program program) {
    super(ClassLoader.getPlatformClassLoader());
    this.program = program;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (isShared(name)) return getSystemClassLoader().loadClass(name);
    if (!program.classes.containsKey(name)) return super.loadClass(name, resolve);
    // Asking the parent first would cost an exception for each class after each reset.
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  /** The hooks and JUnit are loaded once, beside the agent. */
  private boolean isShared(String name) {
    for (String prefix : FRAMEWORK) {
      if (program.suites != null && name.startsWith(prefix)) return true;
    }
    return name.startsWith("katabook.agent.hooks.");
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String path = Classes.pathOf(name);
    boolean isBuilt = program.classes.containsKey(name);
    try (InputStream file = isBuilt ? new FileInputStream(path) : getSystemResourceAsStream(path)) {
      if (file == null) throw new ClassNotFoundException(name);
      if (!program.harmless.contains(name)) loadedOnlyHarmless = false;
      byte[] bytes = file.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException error) {
      throw new ClassNotFoundException(name, error);
    }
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
