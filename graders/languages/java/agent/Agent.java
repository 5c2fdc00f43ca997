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
 * <p>The agent uses no lambdas, streams or regular expressions: they would double its start-up.
 */
public final class Agent {
  private static final List<String> OWN_REQUESTS = List.of("load", "reset", "input", "end");

  private final JsonLines requests = new JsonLines(new FileInputStream(FileDescriptor.in));
  private final Seeds seeds = new Seeds();
  private Channel channel;
  private SharedState shared;
  private Program program;
  private World world;

  private Agent() {}

  public static void main(String[] args) {
    Agent agent = new Agent();
    try {
      agent.serve();
    } catch (OutOfMemoryError error) {
      Failures.releaseReserve();
      agent.channel.send(Failures.outOfMemory().reply());
      agent.refuseFurtherWork();
    } catch (IOException | RuntimeException | Error error) {
      if (agent.channel == null) error.printStackTrace();
      else agent.channel.send(Json.object("broken", error.toString()));
    }
    Runtime.getRuntime().halt(0);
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

  private void perform(String op, Map<String, Object> request) throws IOException {
    switch (op) {
      case "load" -> load(request);
      case "reset" -> reset((Long) request.get("seed"));
      case "input" -> world.type((String) request.get("text"), (Boolean) request.get("end"));
      default -> {
        boolean reusable = world.retire() && !shared.hasNewThreads();
        channel.send(Json.object("ended", true, "reusable", reusable));
      }
    }
  }

  private void load(Map<String, Object> request) throws IOException {
    channel = new Channel((String) request.get("marker"));
    program = new Program(Json.asObject(request.get("program")));
    shared = new SharedState();
    Failures.keepReserve();
    reset(null);
    channel.send(Json.object("ready", true));
  }

  private void reset(Long seed) {
    if (world != null) world.retire();
    if (seed != null) seeds.restart(seed);
    shared.restore();
    world = World.begin(program, channel, seeds);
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
