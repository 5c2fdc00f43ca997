package katabook.agent;

import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/** Standard output or standard error. Closing does nothing. */
final class Screen extends OutputStream {
  private final boolean forErrors;

  /** The first bytes of a character whose rest has not been written yet. */
  private byte[] held = new byte[0];

  private Screen(boolean forErrors) {
    this.forErrors = forErrors;
  }

  static Screen output() {
    return new Screen(false);
  }

  static Screen errors() {
    return new Screen(true);
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (forErrors) World.current().printError(decode(bytes, offset, length));
    else World.current().print(bytes, offset, length);
  }

  private synchronized String decode(byte[] bytes, int offset, int length) {
    byte[] all = Arrays.copyOf(held, held.length + length);
    System.arraycopy(bytes, offset, all, held.length, length);
    int whole = wholeCharacters(all);
    held = Arrays.copyOfRange(all, whole, all.length);
    return new String(all, 0, whole, StandardCharsets.UTF_8);
  }

  private static int wholeCharacters(byte[] bytes) {
    for (int back = 1; back <= 3 && back <= bytes.length; back++) {
      int leadingOnes = Integer.numberOfLeadingZeros(~bytes[bytes.length - back] & 0xFF) - 24;
      if (leadingOnes == 1) continue;
      return leadingOnes > back && leadingOnes <= 4 ? bytes.length - back : bytes.length;
    }
    return bytes.length;
  }
}
