package katabook.agent;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Answers the requests that touch the student's code, on the thread that runs it. */
final class Requests {
  private final World world;
  private final Classes classes;
  private final Values values;

  Requests(World world) {
    this.world = world;
    classes = world.classes;
    values = world.values;
  }

  Map<String, Object> answer(Map<String, Object> request)
      throws ReflectiveOperationException, IOException {
    try {
      return dispatch(request);
    } catch (InvocationTargetException wrapper) {
      return Failures.ofStudent(wrapper.getCause(), world);
    } catch (RuntimeException | Error thrown) {
      // Reading a static field or walking a collection can run the student's code too.
      if (world.program.trace(thrown).isEmpty()) throw thrown;
      return Failures.ofStudent(thrown, world);
    }
  }

  private Map<String, Object> dispatch(Map<String, Object> request)
      throws ReflectiveOperationException, IOException {
    String op = (String) request.get("op");
    String name = (String) request.get("name");
    String file = (String) request.get("file");
    return switch (op) {
      case "new" -> new Target(named(request), null, world).construct(arguments(request));
      case "apply" -> target(request).apply(arguments(request));
      case "call" -> target(request.get("target")).call(name, arguments(request));
      case "get" -> target(request.get("target")).get(name);
      case "set" ->
          target(request.get("target")).set(name, Argument.of(request.get("value"), world));
      case "has" -> Json.object("value", has(request, name));
      case "is" -> Json.object("value", named(request).isInstance(object(request)));
      case "show", "iterate", "next" -> use(op, object(request));
      case "eval" -> world.program.cells.run(Json.asObject(request.get("cell")), classes);
      case "run" -> new Launcher(world).run(name, Json.asList(request.get("args")));
      case "tests" -> world.program.suites.list(file, classes);
      case "test" -> world.program.suites.run(file, (String) request.get("id"), world);
      default -> throw new IllegalArgumentException("No request is named " + op + ".");
    };
  }

  private Target target(Object wire) throws ReflectiveOperationException {
    Map<String, Object> fields = Json.asObject(wire);
    if (fields.containsKey("class")) {
      Class<?> type = named(fields);
      return new Target(type, classes.compactInstance(type), world);
    }
    Object object = object(fields);
    return new Target(object.getClass(), object, world);
  }

  private Class<?> named(Map<String, Object> fields) {
    return classes.named((String) fields.get("class"));
  }

  private Object object(Map<String, Object> fields) {
    return values.objectOf(fields.get("handle"));
  }

  private List<Argument> arguments(Map<String, Object> request) {
    return Argument.listOf(request.get("args"), world);
  }

  private boolean has(Map<String, Object> request, String name)
      throws ReflectiveOperationException {
    Object what = request.get("what");
    if (what.equals("member")) {
      Object owner = Json.asObject(request.get("target")).get("class");
      if (owner != null && world.program.lostClass((String) owner) != null) return true;
      return target(request.get("target")).has(name);
    }
    if (what.equals("program")) return new Launcher(world).has(name);
    return classes.find(name) != null || world.program.lostClass(name) != null;
  }

  private Map<String, Object> use(String op, Object object) throws InvocationTargetException {
    try {
      if (op.equals("show")) return Json.object("value", values.toWire(show(object)));
      if (op.equals("iterate")) {
        Iterator<?> made = Objects.requireNonNull(Cursor.over(object), "iterator() returned null");
        return Json.object("value", values.handleOf(made));
      }
      Iterator<?> iterator = (Iterator<?>) object;
      if (!iterator.hasNext()) return Json.object("done", true);
      return Json.object("value", values.toWire(iterator.next()));
    } catch (Fault fault) {
      throw fault;
    } catch (Throwable thrown) {
      throw new InvocationTargetException(thrown);
    }
  }

  static String show(Object object) throws NoSuchMethodException {
    Class<?> type = object.getClass();
    if (type.getMethod("toString").getDeclaringClass() != Object.class) {
      return String.valueOf(object.toString());
    }
    return Failures.simpleName(type) + "@...";
  }
}
