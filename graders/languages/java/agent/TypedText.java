package katabook.agent;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The input that has arrived and has not been read. */
final class TypedText {
  private byte[] bytes = new byte[0];
  private int start;
  private boolean ended;

  void add(String text, boolean end) {
    byte[] more = text.getBytes(StandardCharsets.UTF_8);
    int kept = size();
    bytes = Arrays.copyOfRange(bytes, start, bytes.length + more.length);
    System.arraycopy(more, 0, bytes, kept, more.length);
    start = 0;
    ended = end;
  }

  int size() {
    return bytes.length - start;
  }

  boolean wouldBlock() {
    return size() == 0 && !ended;
  }

  /** Takes at most the rest of a line. Gives -1 at the end of input. */
  int takeLine(byte[] into, int offset, int length) {
    int count = 0;
    while (count < length && start < bytes.length) {
      byte next = bytes[start++];
      into[offset + count++] = next;
      if (next == '\n') break;
    }
    return count == 0 ? -1 : count;
  }
}
