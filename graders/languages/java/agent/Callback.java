package katabook.agent;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** A function of the grader's as an argument. It fits any functional interface. */
final class Callback extends Argument {
  /** What it becomes where any object will do, by its arity. */
  private static final List<Class<?>> AS_OBJECT =
      List.of(Supplier.class, Function.class, BiFunction.class);

  private static final int OBJECT_COST = 500;
  private static final List<String> EXCEPTION_PACKAGES =
      List.of("java.lang.", "java.util.", "java.io.");

  private final long number;
  private final int arity;
  private final World world;

  /** A function that is passed again is the same object, as removing a listener needs. */
  private final Map<List<Class<?>>, Object> proxies = new HashMap<>();

  Callback(long number, int arity, World world) {
    this.number = number;
    this.arity = arity;
    this.world = world;
  }

  /** The wire form of an object that stands for a function of the grader's, or else null. */
  static Map<String, Object> wireOf(Object object) {
    boolean isProxy = object instanceof Proxy && Proxy.isProxyClass(object.getClass());
    if (!isProxy || !(Proxy.getInvocationHandler(object) instanceof Handler handler)) return null;
    return handler.wire();
  }

  /** The nearest arity wins, and then, as for a Java lambda, the method that takes its result. */
  @Override
  int cost(Type type) {
    if (erasure(type) == Object.class) return arity < AS_OBJECT.size() ? OBJECT_COST : NO_FIT;
    Method method = Functions.methodOf(erasure(type));
    if (method == null) return NO_FIT;
    int unused = method.getParameterCount() - arity;
    int distance = unused >= 0 ? unused : 100 - unused;
    return 2 * distance + (method.getReturnType() == void.class ? 1 : 0);
  }

  @Override
  Object as(Type wanted) {
    Type type = erasure(wanted) == Object.class ? AS_OBJECT.get(arity) : wanted;
    Class<?> face = erasure(type);
    Type result = Functions.resolve(Functions.methodOf(face).getGenericReturnType(), type);
    List<Class<?>> kind = List.of(face, erasure(result));
    if (!proxies.containsKey(kind)) {
      Class<?>[] faces = {face};
      Handler handler = new Handler(face, result);
      proxies.put(kind, Proxy.newProxyInstance(face.getClassLoader(), faces, handler));
    }
    return proxies.get(kind);
  }

  @Override
  String typeName() {
    return "function";
  }

  private final class Handler implements InvocationHandler {
    private final Class<?> face;
    private final Type result;

    Handler(Class<?> face, Type result) {
      this.face = face;
      this.result = result;
    }

    Map<String, Object> wire() {
      return Json.object("function", number, "arity", arity);
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] given) throws Throwable {
      Object[] args = given == null ? new Object[0] : given;
      Class<?> owner = method.getDeclaringClass();
      if (owner == Object.class) {
        return switch (method.getName()) {
          case "equals" -> proxy == args[0];
          case "hashCode" -> Long.hashCode(number);
          default -> face.getSimpleName() + "@...";
        };
      }
      if (!method.isDefault()) return call(args);
      if (!Classes.isGuest(owner)) return InvocationHandler.invokeDefault(proxy, method, args);
      // The student's interface need not be public.
      return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
          .unreflectSpecial(method, owner)
          .asFixedArity()
          .bindTo(proxy)
          .invokeWithArguments(args);
    }

    private Object call(Object[] args) throws Throwable {
      try {
        List<Object> wires = new ArrayList<>();
        for (Object arg : args) wires.add(world.values.toWire(arg));
        Map<String, Object> answer = world.callBack(Json.object("callback", number, "args", wires));
        if (answer.containsKey("thrown")) throw exceptionOf(Json.asObject(answer.get("thrown")));
        if (erasure(result) == void.class || erasure(result) == Void.class) return null;
        Argument value = Argument.of(answer.get("value"), world);
        if (value.cost(result) != NO_FIT) return value.as(result);
        String wanted = face.getSimpleName() + " must return " + erasure(result).getSimpleName();
        String given = "The function that was passed returns " + value.typeName();
        throw Fault.notFound(given + ", but this " + wanted + ".");
      } catch (Fault fault) {
        // The student's code must not be able to catch it.
        throw world.stop(fault.reply());
      }
    }
  }

  private Throwable exceptionOf(Map<String, Object> thrown) {
    String name = (String) thrown.get("type");
    String message = (String) thrown.get("message");
    // JavaScript's general kind has the name of one that `catch (Exception e)` lets through.
    Class<?> type = name.equals("Error") ? null : exceptionClass(name);
    if (type == null || !Throwable.class.isAssignableFrom(type))
      return new RuntimeException(message);
    for (Object[] args : new Object[][] {{message}, {}}) {
      try {
        Class<?>[] parameters = args.length == 0 ? new Class<?>[0] : new Class<?>[] {String.class};
        Constructor<?> constructor = type.getDeclaredConstructor(parameters);
        constructor.trySetAccessible();
        return (Throwable) constructor.newInstance(args);
      } catch (ReflectiveOperationException unusable) {
        // Another constructor, or the general kind, will do.
      }
    }
    return new RuntimeException(message);
  }

  private Class<?> exceptionClass(String name) {
    Class<?> type = world.classes.find(name);
    for (String prefix : EXCEPTION_PACKAGES) {
      if (type == null) type = Class.forName(Object.class.getModule(), prefix + name);
    }
    return type;
  }
}
