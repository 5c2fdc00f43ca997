package katabook.agent;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Holds one submission and answers the grader. This thread alone reads requests, and it runs none
 * of the student's code, so it can always take input, end a part, or notice that the grader is
 * gone.
 *
 * <p>Lambdas, streams and regular expressions would double the agent's start-up, so it keeps them
 * for suites and for the messages of faults.
 */
public final class Agent {
  private static final List<String> OWN_REQUESTS = List.of("load", "reset", "input", "end");
  private static final int HASH_STEP = 0x2000;

  private final JsonLines requests = new JsonLines(new FileInputStream(FileDescriptor.in));
  private Channel channel;
  private Program program;
  private World world;

  public static void main(String[] args) {
    Agent agent = new Agent();
    try {
      Meter.start();
      agent.serve();
    } catch (OutOfMemoryError error) {
      Failures.reserve = null;
      agent.channel.send(Failures.outOfMemory().reply());
      agent.refuseFurtherWork();
    } catch (IOException | RuntimeException | Error error) {
      if (agent.channel == null) error.printStackTrace();
      else agent.channel.send(Json.object("broken", error.toString()));
    }
    Meter.halt();
  }

  private void serve() throws IOException {
    List<Map<String, Object>> gathered = new ArrayList<>();
    for (Map<String, Object> request; (request = requests.next()) != null; ) {
      String op = (String) request.get("op");
      boolean isOwn = OWN_REQUESTS.contains(op);
      if (!isOwn) gathered.add(request);
      // Handing them over one by one would wake the student's thread for each.
      if (!gathered.isEmpty() && (isOwn || !requests.hasMoreAtHand())) {
        world.submit(gathered);
        gathered.clear();
      }
      if (isOwn) perform(op, request);
    }
  }

  private void perform(String op, Map<String, Object> request) {
    switch (op) {
      case "load" -> load(request);
      case "reset" -> reset((Long) request.get("seed"), request.get("steps"));
      case "input" -> world.type((String) request.get("text"), (Boolean) request.get("end"));
      default -> channel.send(Json.object("ended", true, "reusable", world.retire()));
    }
  }

  private void load(Map<String, Object> request) {
    channel = new Channel((String) request.get("marker"));
    program = new Program(Json.asObject(request.get("program")));
    Failures.reserve = new byte[1 << 20];
    world = new World(program, channel, 0);
    channel.send(Json.object("ready", true));
  }

  private void reset(long seed, Object steps) {
    world.retire();
    world = new World(program, channel, seed);
    world.record(steps);
    if (program.processPerPart) alignHashes();
  }

  /**
   * Identity hashes count up (see commands.ts), and how many the JVM took for itself may vary. So
   * the code's first one is a round number.
   */
  private static void alignHashes() {
    for (int left = HASH_STEP; left > 0 && new Object().hashCode() % HASH_STEP != 0; ) left--;
  }

  /** A request was lost half read, so all that is left to do is to be replaced. */
  private void refuseFurtherWork() {
    try {
      while (requests.skipLine()) channel.send(Json.object("ended", true, "reusable", false));
    } catch (IOException graderIsGone) {
      // The caller ends the process.
    }
  }
}
