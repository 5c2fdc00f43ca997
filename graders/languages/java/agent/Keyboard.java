package katabook.agent;

import java.io.InputStream;
import java.util.Objects;

/**
 * Standard input. A read never passes the end of a line, so a reader that is thrown away takes no
 * later line with it. Closing does nothing.
 */
public final class Keyboard extends InputStream {
  /**
   * Set while the student's own code asks whether input is ready. The JDK's readers ask too, and
   * they must hear of no further line, or they would read ahead.
   */
  public static final ThreadLocal<Boolean> ASKED_BY_STUDENT = new ThreadLocal<>();

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, into.length);
    return length == 0 ? 0 : World.current().read(into, offset, length);
  }

  @Override
  public int available() {
    return ASKED_BY_STUDENT.get() == null ? 0 : World.current().unreadBytes();
  }
}
