package katabook.agent;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/**
 * The student's code from one reset to the next: its classes, its thread, its input and its chance.
 * Whatever the code says to the grader passes through here, under one lock, so that nothing follows
 * an exit and no request is answered twice.
 */
public final class World implements Runnable {
  /** Room for honest recursion 20,000 calls deep, with large frames. */
  private static final long STACK_BYTES = 24L << 20;

  private static final int UNWIND_MILLIS = 200;
  private static final int MAX_REPLY_BYTES = 32 << 20;
  private static final ThreadGroup THREADS = new StudentThreads();

  /** The hooks in the student's classes are static, and find their world here. */
  private static volatile World current;

  private final Program program;
  private final Channel channel;
  private final Seeds seeds;
  private final Loader loader;
  private final Random random;
  private final long startMillis = System.currentTimeMillis();
  private final TypedText input = new TypedText();
  private final ArrayDeque<Map<String, Object>> queue = new ArrayDeque<>();
  private final List<Thread> shutdownHooks = new ArrayList<>();
  private Thread worker;
  private volatile Thread retiring;
  private long submitted;
  private boolean requestIsOpen;
  private boolean askedForInput;

  /** The request was answered early, and the code that is still on the stack must not be heard. */
  private boolean silenced;

  private boolean retired;
  private volatile boolean spoiled;

  /** Unwinds code that is no longer wanted. Being an Error, it passes `catch (Exception e)`. */
  static final class Unwind extends Error {
    private static final long serialVersionUID = 1;

    Unwind() {
      super(null, null, false, false);
    }
  }

  private World(Program program, Channel channel, Seeds seeds) {
    this.program = program;
    this.channel = channel;
    this.seeds = seeds;
    loader = new Loader(program);
    random = new Random(seeds.next());
  }

  static World begin(Program program, Channel channel, Seeds seeds) {
    program.cells.forget();
    current = new World(program, channel, seeds);
    return current;
  }

  public static World current() {
    return current;
  }

  public Random random() {
    return random;
  }

  public long nextSeed() {
    return seeds.next();
  }

  public long startMillis() {
    return startMillis;
  }

  public List<Thread> shutdownHooks() {
    return shutdownHooks;
  }

  /** Never returns. */
  public void exit(int status) {
    // A process reports only the low byte.
    List<Object> trace = program.trace(new Throwable());
    throw stop(Json.object("exited", status & 0xFF, "trace", trace));
  }

  /** Never returns. */
  public Error reachCompileError(int error) {
    throw stop(program.notCompiled(error).reply());
  }

  /** False where the grader has moved on, and the code runs only to be unwound. */
  public synchronized boolean reportReached(int counter) {
    if (!silenced) channel.send(Json.object("reached", List.of(counter)));
    return !silenced;
  }

  /** Lets a child process print after what is already printed. */
  public void flush() {
    channel.flush();
  }

  Program program() {
    return program;
  }

  /** Something was changed that no reset can put back. */
  void spoil() {
    spoiled = true;
  }

  Thread newThread(Runnable task) {
    Thread thread = new Thread(THREADS, task, "main", STACK_BYTES);
    thread.setContextClassLoader(loader);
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
    return !worker.isAlive() && !spoiled;
  }

  private synchronized boolean isAtWork() {
    return !retired && (requestIsOpen ? !askedForInput : !queue.isEmpty());
  }

  @Override
  public void run() {
    Requests requests = new Requests(this, loader);
    for (Map<String, Object> request; (request = nextRequest()) != null; ) {
      byte[] frame;
      try {
        frame = channel.frame(requests.answer(request));
        if (frame.length > MAX_REPLY_BYTES) frame = channel.frame(Values.tooLarge().reply());
      } catch (Throwable failure) {
        frame = channel.frame(Failures.ofAgent(failure, this));
      }
      answer(frame);
    }
  }

  private synchronized Map<String, Object> nextRequest() {
    while (queue.isEmpty() && !retired) pause();
    if (retired) return null;
    requestIsOpen = true;
    askedForInput = false;
    silenced = false;
    notifyAll();
    return queue.remove();
  }

  /** While requests are at hand their replies go together, since each write wakes the grader. */
  private synchronized void answer(byte[] frame) {
    if (!silenced) channel.hold(frame);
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
