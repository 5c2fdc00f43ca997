package katabook.agent;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Tells an exception of the student's from a limit that was hit, and from a fault of ours. */
final class Failures {
  static final int MAX_CAUSES = 20;
  private static final int MAX_TEXT = 100_000;
  private static final String NO_GRAPHICS =
      "This JDK lacks the fonts or libraries for drawing. Install a full one, such as default-jdk.";

  /** Given up when the heap is full, to make room for saying so. */
  static volatile byte[] reserve;

  static Fault outOfMemory() {
    return new Fault("memory", "The code ran out of memory.");
  }

  /** The reply for what came out of the student's code during a call. */
  static Map<String, Object> ofStudent(Throwable thrown, World world) {
    Fault fault = faultOf(thrown, world);
    if (fault == null) fault = faultOfLoading(thrown, world);
    return fault == null ? Json.object("thrown", describe(thrown, world)) : fault.reply();
  }

  /** The reply for what the agent's own code threw. */
  static Map<String, Object> ofAgent(Throwable failure, World world) {
    Fault fault = failure instanceof Fault own ? own : faultOf(failure, world);
    if (fault == null) fault = faultOfLoading(failure, world);
    return (fault == null ? Fault.broken(failure.toString()) : fault).reply();
  }

  /** Null unless the code ran into a limit, or into a mistake of ours. */
  static Fault faultOf(Throwable thrown, World world) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) reserve = null;
      if (comesFromHooking(cause)) return Fault.broken(cause.toString());
      if (lacksGraphics(cause)) return Fault.broken(NO_GRAPHICS);
      Fault fault = limitOf(cause);
      if (fault == null) continue;
      // Either may have struck in the middle of the JDK's own bookkeeping.
      if (cause instanceof VirtualMachineError) world.spoiled = true;
      // Which allocation meets a full heap differs from run to run.
      return cause instanceof OutOfMemoryError ? fault : fault.at(steadyTrace(cause, world));
    }
    return null;
  }

  /** The compiler's own classes always load and link. */
  private static boolean comesFromHooking(Throwable cause) {
    return cause instanceof VerifyError
        || cause instanceof ClassFormatError
        || (cause instanceof IncompatibleClassChangeError && messageOf(cause).contains("katabook"));
  }

  /** A JDK for servers may come without its fonts, or the libraries that draw them. */
  private static boolean lacksGraphics(Throwable cause) {
    boolean isLink = cause instanceof UnsatisfiedLinkError;
    if (!isLink && !messageOf(cause).startsWith("Fontconfig head is null")) return false;
    for (StackTraceElement frame : cause.getStackTrace()) {
      if (!"java.base".equals(frame.getModuleName())) {
        return "java.desktop".equals(frame.getModuleName());
      }
    }
    return false;
  }

  private static Fault limitOf(Throwable cause) {
    if (cause instanceof StackOverflowError) {
      return new Fault(
          "error",
          "The code ended in a stack overflow: its calls went too deep. "
              + "Look for a method or constructor that calls itself without end.");
    }
    if (!(cause instanceof OutOfMemoryError || cause instanceof IOException)) return null;
    String message = messageOf(cause);
    if (message.contains("native thread") || message.contains("Resource temporarily unavailable")) {
      return new Fault("limit", "The code went over the limit on processes and threads.");
    }
    if (cause instanceof OutOfMemoryError) return outOfMemory();
    if (message.contains("No space left on device") || message.contains("File too large")) {
      return new Fault("limit", "The code went over the limit on disk space.");
    }
    return null;
  }

  /**
   * The stack runs out at a different call on each run. So the trace of an overflow keeps only the
   * calls that repeat, turned to start at the first of them in the source.
   */
  private static List<Object> steadyTrace(Throwable cause, World world) {
    List<Object> trace = world.program.trace(cause);
    if (!(cause instanceof StackOverflowError)) return trace;
    int half = trace.size() / 2;
    List<Object> deep = trace.subList(half, trace.size());
    int first = 0;
    for (int i = 0; i < deep.size() / 2; i++) {
      if (placeOf(deep.get(i)).compareTo(placeOf(deep.get(first))) < 0) first = i;
    }
    return half < 50 ? trace : new ArrayList<>(deep.subList(first, first + 48));
  }

  private static String placeOf(Object frame) {
    Map<String, Object> fields = Json.asObject(frame);
    return fields.get("file") + ":" + (1_000_000_000 + (Integer) fields.get("line"));
  }

  /** A static initializer is Java's code that runs on import. */
  private static Fault faultOfLoading(Throwable thrown, World world) {
    if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
      Throwable cause = thrown.getCause();
      String message = messageOf(cause);
      String what = simpleName(cause.getClass()) + (message.isEmpty() ? "" : ": " + message);
      return new Fault("error", "Setting up a class's static fields threw " + what)
          .at(world.program.trace(cause));
    }
    if (thrown instanceof NoClassDefFoundError && messageOf(thrown).startsWith("Could not init")) {
      return new Fault(
              "error", messageOf(thrown) + ": setting up its static fields failed earlier.")
          .at(world.program.trace(thrown));
    }
    return null;
  }

  static Map<String, Object> describe(Throwable thrown, World world) {
    List<Object> types = new ArrayList<>();
    for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
      if (!type.isAnonymousClass()) types.add(type.getSimpleName());
    }
    List<Object> trace = world.program.trace(thrown);
    return Json.object("types", types, "message", messageOf(thrown), "trace", trace);
  }

  static String simpleName(Class<?> type) {
    if (!type.isAnonymousClass() && !type.isHidden()) return type.getSimpleName();
    Class<?>[] interfaces = type.getInterfaces();
    return simpleName(interfaces.length > 0 ? interfaces[0] : type.getSuperclass());
  }

  static String cut(String text) {
    return text.substring(0, Math.min(text.length(), MAX_TEXT));
  }

  private static String messageOf(Throwable thrown) {
    try {
      String message = thrown.getMessage();
      return message == null ? "" : cut(message);
    } catch (RuntimeException | StackOverflowError inTheStudentsGetMessage) {
      return "";
    }
  }
}
