package katabook.agent;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import katabook.agent.hooks.Host;
import katabook.agent.hooks.StandardStreams;

/**
 * The student's code from one reset to the next: its classes, its thread, its input and its chance.
 * Whatever the code says to the grader passes through here, under one lock, so that nothing follows
 * an exit and no request is answered twice.
 */
final class World extends Host implements Runnable {
  /** Room for honest recursion 20,000 calls deep, with large frames. */
  private static final long STACK_BYTES = 24L << 20;

  private static final int UNWIND_MILLIS = 200;
  private static final int MAX_REPLY_BYTES = 32 << 20;
  static final StudentThreads THREADS = new StudentThreads();

  final Classes classes;
  final Values values = new Values();
  final Program program;

  private final Channel channel;
  private final TypedText input = new TypedText();
  private final ArrayDeque<Map<String, Object>> queue = new ArrayDeque<>();

  /** The JVM outlives the program, so it would run these too late. */
  private final CopyOnWriteArrayList<Thread> shutdownHooks = new CopyOnWriteArrayList<>();

  /** The threads that wait for a `return`, the latest first. That one takes the requests. */
  private final ArrayDeque<Thread> callers = new ArrayDeque<>();

  private Recorder recorder;
  private Thread worker;
  private volatile Thread retiring;
  private long submitted;
  private boolean requestIsOpen;
  private boolean askedForInput;

  /** The request was answered early, and the code that is still on the stack must not be heard. */
  private boolean silenced;

  private boolean retired;

  /** The JVM may have been changed, and must not run another part. */
  volatile boolean spoiled;

  /** Unwinds code that is no longer wanted. Being an Error, it passes `catch (Exception e)`. */
  static final class Unwind extends Error {
    private static final long serialVersionUID = 1;

    Unwind() {
      super(null, null, false, false);
    }
  }

  /** It takes the place of the one before, for the hooks and as the standard streams. */
  World(Program program, Channel channel, long seed) {
    super(seed);
    this.program = program;
    this.channel = channel;
    classes = new Classes(program);
    Arrays.fill(program.reported, false);
    install(this);
    System.setIn(openInput());
    System.setOut(new PrintStream(openOutput(FileDescriptor.out), false, StandardCharsets.UTF_8));
    System.setErr(new PrintStream(openOutput(FileDescriptor.err), false, StandardCharsets.UTF_8));
  }

  public static World current() {
    return (World) Host.current();
  }

  @Override
  protected InputStream openInput() {
    return new Keyboard();
  }

  @Override
  protected OutputStream openOutput(FileDescriptor outOrErr) {
    return new Screen(outOrErr == FileDescriptor.err);
  }

  /** A child prints after what is already printed. It must not inherit the requests as its input. */
  @Override
  protected Process start(ProcessBuilder builder) throws IOException {
    channel.flush();
    if (builder.redirectInput() == ProcessBuilder.Redirect.INHERIT) {
      builder.redirectInput(new File(StandardStreams.NOTHING));
    }
    return super.start(builder);
  }

  @Override
  protected void exit(int status) {
    runShutdownHooks();
    halt(status);
  }

  @Override
  protected void halt(int status) {
    // A process reports only the low byte.
    throw stop(Json.object("exited", status & 0xFF, "trace", program.trace(new Throwable())));
  }

  @Override
  protected void addShutdownHook(Thread hook) {
    if (shutdownHooks.addIfAbsent(hook)) return;
    throw new IllegalArgumentException("Hook previously registered");
  }

  @Override
  protected boolean removeShutdownHook(Thread hook) {
    return shutdownHooks.remove(hook);
  }

  @Override
  protected Error reachCompileError(int error) {
    throw stop(program.notCompiled(error).reply());
  }

  /** Two threads may both report a counter, which does no harm. */
  @Override
  protected void reach(int counter) {
    if (program.reported[counter]) return;
    synchronized (this) {
      // Code that runs only to be unwound reaches nothing.
      if (silenced) return;
      channel.send(Json.object("reached", List.of(counter)));
      program.reported[counter] = true;
    }
  }

  @Override
  protected void looping(int line, long millis) {
    List<Object> trace = program.trace(new Throwable());
    if (trace.isEmpty()) return;
    Json.asObject(trace.get(0)).put("line", line);
    tell(Json.object("looping", trace, "ms", millis));
  }

  /** Takes the `steps` of a reset, which are null unless the part is being recorded. */
  void record(Object plan) {
    if (plan != null) recorder = new Recorder(this, Json.asObject(plan));
  }

  /** Sends a notice, in order with what is printed. */
  void tell(Map<String, Object> notice) {
    byte[] frame = channel.frame(notice);
    synchronized (this) {
      if (!silenced) channel.print(frame, 0, frame.length);
    }
  }

  void runShutdownHooks() {
    List<Thread> due;
    synchronized (shutdownHooks) {
      due = List.copyOf(shutdownHooks);
      shutdownHooks.clear();
    }
    for (Thread hook : due) hook.start();
    for (Thread hook : due) StudentThreads.await(hook);
  }

  Thread newThread(Runnable task) {
    Thread thread = new Thread(THREADS, task, "main", STACK_BYTES);
    thread.setContextClassLoader(classes.loader);
    return thread;
  }

  synchronized void submit(List<Map<String, Object>> requests) {
    if (retired) throw new IllegalStateException("A request came after an end, with no reset.");
    for (Map<String, Object> request : requests) queue.add(request);
    submitted++;
    notifyAll();
    if (worker != null) return;
    worker = newThread(this);
    worker.start();
  }

  /**
   * Lets what was sent ahead run, unwinds whatever is waiting, and tells whether a reset can give
   * fresh state.
   */
  boolean retire() {
    retiring = Thread.currentThread();
    while (isAtWork()) LockSupport.park();
    synchronized (this) {
      if (recorder != null && !retired) channel.send(Json.object("counted", recorder.count));
      retired = true;
      silenced = true;
      notifyAll();
    }
    if (worker == null) return true;
    try {
      worker.join(UNWIND_MILLIS);
    } catch (InterruptedException byStudentCode) {
      return false;
    }
    return !spoiled && classes.wereHarmless() && THREADS.activeCount() == 0;
  }

  private synchronized boolean isAtWork() {
    return !retired && (requestIsOpen ? !askedForInput : !queue.isEmpty());
  }

  @Override
  public void run() {
    serve();
  }

  /** Sends a `callback`, and answers the grader's requests until its `return`, which it gives. */
  Map<String, Object> callBack(Map<String, Object> callback) {
    byte[] frame = channel.frame(callback);
    if (frame.length > MAX_REPLY_BYTES) throw Values.tooLarge();
    synchronized (this) {
      while (!silenced && (!requestIsOpen || askedForInput)) pause();
      if (silenced) throw new Unwind();
      callers.push(Thread.currentThread());
      answer(frame);
    }
    Map<String, Object> answer = serve();
    if (answer == null) throw new Unwind();
    return answer;
  }

  /** Answers requests until a `return`, which it gives, or until the end. */
  private Map<String, Object> serve() {
    Requests requests = new Requests(this);
    for (Map<String, Object> request; (request = nextRequest()) != null; ) {
      if (request.get("op").equals("return")) return request;
      byte[] frame;
      try {
        frame = channel.frame(requests.answer(request));
        if (frame.length > MAX_REPLY_BYTES) frame = channel.frame(Values.tooLarge().reply());
      } catch (Throwable failure) {
        frame = channel.frame(Failures.ofAgent(failure, this));
      }
      synchronized (this) {
        while (!hasTurn() && !retired) pause();
        answer(frame);
      }
    }
    return null;
  }

  /** False while another thread's callback is open, which must return first. */
  private boolean hasTurn() {
    return Thread.currentThread() == (callers.isEmpty() ? worker : callers.peek());
  }

  private synchronized Map<String, Object> nextRequest() {
    while (queue.isEmpty() && !retired) pause();
    if (retired) return null;
    requestIsOpen = true;
    askedForInput = false;
    silenced = false;
    notifyAll();
    if (recorder != null) recorder.isOn = Boolean.TRUE.equals(queue.peek().get("recorded"));
    if (queue.peek().get("op").equals("return")) callers.pop();
    return queue.remove();
  }

  /** While requests are at hand their replies go together, since each write wakes the grader. */
  private synchronized void answer(byte[] frame) {
    if (!silenced) channel.hold(frame, 0, frame.length);
    requestIsOpen = false;
    if (!queue.isEmpty()) return;
    if (!silenced) channel.flush();
    LockSupport.unpark(retiring);
  }

  /**
   * Answers the open request at once. The thread stands still until the grader moves on, so that no
   * `catch` or `finally` runs while the grader looks at what the code has done.
   */
  synchronized Unwind stop(Map<String, Object> reply) {
    while (!requestIsOpen && !silenced) pause();
    if (silenced && (retired || !queue.isEmpty())) return new Unwind();
    answer(channel.frame(reply));
    silenced = true;
    for (long seen = submitted; seen == submitted && queue.isEmpty() && !retired; ) pause();
    return new Unwind();
  }

  /** A program is over, and its daemon threads must not be heard after it. */
  synchronized void finish(Map<String, Object> reply) {
    answer(channel.frame(reply));
    silenced = true;
  }

  synchronized void print(byte[] bytes, int offset, int length) {
    if (retired) throw new Unwind();
    if (!silenced) channel.print(bytes, offset, length);
  }

  void printError(String text) {
    if (text.isEmpty()) return;
    byte[] notice = channel.frame(Json.object("stderr", text));
    print(notice, 0, notice.length);
  }

  synchronized void type(String text, boolean end) {
    input.add(text, end);
    askedForInput = false;
    notifyAll();
  }

  synchronized int read(byte[] into, int offset, int length) {
    while (!silenced && input.wouldBlock()) {
      if (requestIsOpen && !askedForInput) {
        askedForInput = true;
        channel.send(Json.object("waiting", true));
      }
      pause();
    }
    if (silenced) throw new Unwind();
    return input.takeLine(into, offset, length);
  }

  synchronized int unreadBytes() {
    return input.size();
  }

  /** Waits for news. An interrupt is the student's business, and is kept for their code. */
  private void pause() {
    boolean interrupted = Thread.interrupted();
    try {
      wait();
    } catch (InterruptedException interrupt) {
      interrupted = true;
    }
    if (interrupted) Thread.currentThread().interrupt();
  }
}
