package katabook.agent;

import java.io.InputStream;
import java.util.Objects;
import katabook.agent.hooks.StandardStreams;

/**
 * Standard input. A read never passes the end of a line, so a reader that is thrown away takes no
 * later line with it. Closing does nothing.
 */
final class Keyboard extends InputStream {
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
    return StandardStreams.ASKED_BY_STUDENT.get() == null ? 0 : World.current().unreadBytes();
  }
}
