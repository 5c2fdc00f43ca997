package katabook.agent;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import katabook.agent.hooks.Steps;

/** Counts the lines of the student's code as they run, and reports those that are wanted. */
final class Recorder extends Steps {
  private static final int MAX_CALLERS = 50;

  private static final class Call {
    Class<?> owner;
    String method;
    Call caller;
    int depth;
    int line;
    boolean isNew = true;

    /** What its variables held at its latest step that was reported. */
    List<Object> held = List.of();

    /** It is a constructor that has not called `super` yet, and may end unheard. */
    boolean isUnbuilt;
  }

  private static final class Stack {
    final Thread thread = Thread.currentThread();
    Call top;

    /** A snapshot is being taken, which must not run the student's code. */
    boolean isLooking;
  }

  volatile boolean isOn;

  private final World world;
  private final long head;
  private final long tail;
  private final long end;
  private final Snapshots snapshots;
  private final ThreadLocal<Stack> stacks = new ThreadLocal<>();
  private Stack latest = new Stack();

  /** Threads may lose a count to each other, which only moves the steps that are kept. */
  long count;

  /** Until this count, a step needs only to be counted. */
  private long due;

  /** The stack of the latest step, if that was reported. */
  private Stack reported;

  Recorder(World world, Map<String, Object> plan) {
    this.world = world;
    count = (Long) plan.get("count");
    head = (Long) plan.get("head");
    tail = (Long) plan.get("tail");
    end = (Long) plan.get("end");
    snapshots = new Snapshots(world.program.processPerPart);
    install(this);
  }

  private Stack stack() {
    Stack stack = latest;
    if (stack.thread == Thread.currentThread()) return stack;
    stack = stacks.get();
    if (stack == null) stacks.set(stack = new Stack());
    return latest = stack;
  }

  @Override
  protected void entered(Class<?> owner, String method) {
    Stack stack = stack();
    // One of the JDK's collections may be a view of one of the student's.
    if (stack.isLooking) throw new IllegalStateException();
    Call call = new Call();
    call.owner = owner;
    call.method = method;
    call.isUnbuilt = method.charAt(0) == '<' && method.charAt(1) == 'i';
    call.caller = stack.top;
    call.depth = stack.top == null ? 1 : stack.top.depth + 1;
    stack.top = call;
  }

  @Override
  protected void constructed() {
    Call top = stack().top;
    if (top != null) top.isUnbuilt = false;
  }

  /** Null if its start was not heard, for want of room on the stack. */
  private static Call running(Stack stack, String method) {
    Call call = stack.top;
    while (call != null && call.method != method) call = call.caller;
    return call == null ? null : (stack.top = call);
  }

  @Override
  protected void left(String method, boolean hasValue, Object value) {
    Stack stack = stack();
    Call call = running(stack, method);
    if (call == null) return;
    stack.top = call.caller;
    if (reported != stack || !isOn) return;
    List<Object> values = new ArrayList<>();
    values.add(value);
    values.addAll(call.held);
    synchronized (this) {
      List<Object> objects = describe(stack, values);
      Object returned = hasValue ? values.get(0) : null;
      world.tell(Json.object("returned", returned, "depth", call.depth, "objects", objects));
    }
  }

  @Override
  protected List<Object> reached(String method, int line) {
    Call call = running(stack(), method);
    if (call == null) return null;
    call.line = line;
    if (isOn && ++count >= due && isWanted()) return new ArrayList<>();
    call.isNew = false;
    return null;
  }

  private synchronized boolean isWanted() {
    long index = count - 1;
    if (index < head || (index >= tail && index < end)) return true;
    reported = null;
    // The count is told as it grows, so that a kill loses little of it.
    due = Math.min(count + count / 20, index < tail ? tail + 1 : Long.MAX_VALUE);
    world.tell(Json.object("counted", count));
    return false;
  }

  @Override
  protected synchronized void shown(List<?> given, String names) {
    Stack stack = stack();
    Call call = stack.top;
    boolean hasOtherCallers = call.isNew && dropEndedConstructors(call);
    List<Object> values = new ArrayList<>(given);
    List<Field> statics = snapshots.staticsOf(call.owner);
    for (Field field : statics) values.add(Snapshots.read(field, null));
    call.held = new ArrayList<>(values);
    List<Object> objects = describe(stack, values);

    List<Object> variables = new ArrayList<>();
    String[] own = names.split(" ");
    for (int i = 0; i < values.size(); i++) {
      String name = i < given.size() ? own[i] : statics.get(i - given.size()).getName();
      // A parameter may hide a static field.
      if (i < given.size() || !List.of(own).contains(name)) variables.add(List.of(name, values.get(i)));
    }
    Map<String, Object> step = Json.object("step", count - 1, "at", placeOf(call));
    step.putAll(Json.object("depth", call.depth, "variables", variables, "objects", objects));
    if (call.isNew) step.put("entered", true);
    if (reported != stack || hasOtherCallers) step.put("callers", callersOf(call));
    call.isNew = false;
    reported = stack;
    world.tell(step);
  }

  private List<Object> describe(Stack stack, List<Object> values) {
    stack.isLooking = true;
    try {
      return snapshots.take(values);
    } finally {
      stack.isLooking = false;
    }
  }

  /** Only the real stack tells whether a constructor's `super` has thrown. */
  private static boolean dropEndedConstructors(Call call) {
    Call first = call.caller;
    while (call.caller != null && call.caller.isUnbuilt && !isConstructing(call)) {
      call.caller = call.caller.caller;
      call.depth--;
    }
    return call.caller != first;
  }

  private static boolean isConstructing(Call callee) {
    boolean isBelow = false;
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      boolean isOwners = frame.getClassName().equals(callee.caller.owner.getName());
      if (isBelow && isOwners && frame.getMethodName().equals("<init>")) return true;
      isBelow |= !frame.getClassName().startsWith("katabook.agent.");
    }
    return false;
  }

  private List<Object> callersOf(Call call) {
    List<Object> callers = new ArrayList<>();
    for (Call each = call.caller; each != null && callers.size() < MAX_CALLERS; ) {
      callers.add(placeOf(each));
      each = each.caller;
    }
    return callers;
  }

  private Map<String, Object> placeOf(Call call) {
    Program.Compiled owner = world.program.classes.get(call.owner.getName());
    String name = call.method.substring(0, call.method.indexOf(' '));
    if (name.equals("<init>")) name = "new " + owner.name();
    else if (name.equals("<clinit>")) name = "static " + owner.name();
    else if (name.startsWith("lambda$")) name = "<lambda>";
    return Json.object("file", owner.file(), "line", call.line, "name", name);
  }
}
