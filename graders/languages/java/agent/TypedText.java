package katabook.agent;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The input that has arrived and has not been read. */
final class TypedText {
  private ByteBuffer unread = ByteBuffer.allocate(0);
  private boolean ended;

  void add(String text, boolean end) {
    byte[] more = text.getBytes(StandardCharsets.UTF_8);
    unread = ByteBuffer.allocate(size() + more.length).put(unread).put(more).flip();
    ended = end;
  }

  int size() {
    return unread.remaining();
  }

  boolean wouldBlock() {
    return size() == 0 && !ended;
  }

  /** Takes at most the rest of a line. Gives -1 at the end of input. */
  int takeLine(byte[] into, int offset, int length) {
    int count = 0;
    while (count < length && unread.hasRemaining()) {
      byte next = unread.get();
      into[offset + count++] = next;
      if (next == '\n') break;
    }
    return count == 0 ? -1 : count;
  }
}
