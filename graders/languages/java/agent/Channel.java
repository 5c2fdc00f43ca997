package katabook.agent;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * The real standard output, which prints and frames share. Prints are gathered, because a system
 * call for each would be charged to the student, and go out with the next reply or after a moment.
 */
final class Channel implements Runnable {
  private static final int LINGER_MILLIS = 10;

  private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
  private final byte[] buffer = new byte[1 << 15];
  private final byte[] marker;
  private int size;
  private boolean flusherIsIdle;

  Channel(String marker) {
    this.marker = marker.getBytes(StandardCharsets.UTF_8);
    Thread flusher = new Thread(this, "katabook-output");
    flusher.setDaemon(true);
    flusher.start();
  }

  byte[] frame(Map<String, Object> message) {
    return JsonWriter.line(marker, message);
  }

  void send(Map<String, Object> reply) {
    hold(frame(reply));
    flush();
  }

  /** It goes out with whatever is next flushed. */
  synchronized void hold(byte[] frame) {
    append(frame, 0, frame.length);
  }

  synchronized void print(byte[] bytes, int offset, int length) {
    append(bytes, offset, length);
    if (flusherIsIdle) {
      flusherIsIdle = false;
      notifyAll();
    }
  }

  synchronized void flush() {
    if (size > 0) write(buffer, 0, size);
    size = 0;
  }

  @Override
  public synchronized void run() {
    while (true) {
      try {
        flusherIsIdle = true;
        if (size == 0) wait();
        flusherIsIdle = false;
        wait(LINGER_MILLIS);
      } catch (InterruptedException byStudentCode) {
        // Flushing early does no harm.
      }
      flush();
    }
  }

  private void append(byte[] bytes, int offset, int length) {
    if (length > buffer.length - size) flush();
    if (length > buffer.length) {
      write(bytes, offset, length);
    } else {
      System.arraycopy(bytes, offset, buffer, size, length);
      size += length;
    }
  }

  private void write(byte[] bytes, int offset, int length) {
    try {
      out.write(bytes, offset, length);
    } catch (IOException graderIsGone) {
      Runtime.getRuntime().halt(0);
    }
  }
}
