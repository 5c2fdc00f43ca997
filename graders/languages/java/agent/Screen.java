package katabook.agent;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Standard output or standard error. Closing does nothing. */
final class Screen extends OutputStream {
  private final boolean forErrors;
  private final CharsetDecoder decoder =
      StandardCharsets.UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);

  /** The first bytes of a character whose rest has not been written yet. */
  private ByteBuffer held = ByteBuffer.allocate(0);

  Screen(boolean forErrors) {
    this.forErrors = forErrors;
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
    CharBuffer text = CharBuffer.allocate(held.remaining() + length);
    held = ByteBuffer.allocate(text.capacity()).put(held).put(bytes, offset, length).flip();
    decoder.decode(held, text, false);
    return text.flip().toString();
  }
}
