package katabook.agent;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.UUID;

/** Does what ordinary programs do, to show that a sandbox allows it. */
final class SandboxProbe {
  private SandboxProbe() {}

  public static void main(String[] args) throws Exception {
    UUID.randomUUID();
    ZonedDateTime.now();
    ProcessHandle.current().pid();
    new ProcessBuilder("/bin/sh", "-c", ":").start().waitFor();
    Path file = Files.createTempDirectory("probe").resolve("file");
    Files.move(Files.writeString(file, "ok"), Path.of("proof"));
  }
}
