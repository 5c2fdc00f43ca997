package katabook.agent;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/**
 * The real standard output, which prints and frames share. Prints are gathered, because a system
 * call for each would be charged to the student, and go out with the next reply or after a moment.
 */
final class Channel implements Runnable {
  private static final int LINGER_MILLIS = 10;

  private final OutputStream out =
      new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 15);
  private final String marker;
  private boolean flushIsDue;

  Channel(String marker) {
    this.marker = marker;
    Thread flusher = new Thread(this, "katabook-output");
    flusher.setDaemon(true);
    flusher.start();
  }

  byte[] frame(Map<String, Object> message) {
    return JsonWriter.line(marker, message);
  }

  void send(Map<String, Object> reply) {
    byte[] frame = frame(reply);
    hold(frame, 0, frame.length);
    flush();
  }

  /** The bytes go out with whatever is next flushed. */
  synchronized void hold(byte[] bytes, int offset, int length) {
    try {
      out.write(bytes, offset, length);
    } catch (IOException graderIsGone) {
      Meter.halt();
    }
  }

  synchronized void print(byte[] bytes, int offset, int length) {
    hold(bytes, offset, length);
    if (!flushIsDue) notifyAll();
    flushIsDue = true;
  }

  synchronized void flush() {
    try {
      out.flush();
    } catch (IOException graderIsGone) {
      Meter.halt();
    }
  }

  @Override
  public synchronized void run() {
    while (true) {
      try {
        if (!flushIsDue) wait();
        wait(LINGER_MILLIS);
      } catch (InterruptedException byStudentCode) {
        // Flushing early does no harm.
      }
      flushIsDue = false;
      flush();
    }
  }
}
