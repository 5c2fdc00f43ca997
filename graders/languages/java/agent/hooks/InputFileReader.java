package katabook.agent.hooks;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/** Stands in for FileReader, and reads the keyboard when it is opened on standard input. */
public class InputFileReader extends FileReader {
  /** Null for an ordinary file. */
  private final Reader keyboard;

  public InputFileReader(String name) throws IOException {
    this(new File(name));
  }

  public InputFileReader(String name, Charset charset) throws IOException {
    this(new File(name), charset);
  }

  public InputFileReader(File file) throws IOException {
    this(file, Charset.defaultCharset());
  }

  public InputFileReader(File file, Charset charset) throws IOException {
    super(StandardStreams.isInput(file) ? new File(StandardStreams.NOTHING) : file, charset);
    keyboard =
        StandardStreams.isInput(file)
            ? new InputStreamReader(StandardStreams.input(), charset)
            : null;
  }

  public InputFileReader(FileDescriptor descriptor) {
    super(descriptor == FileDescriptor.in ? new FileDescriptor() : descriptor);
    keyboard =
        descriptor == FileDescriptor.in ? new InputStreamReader(StandardStreams.input()) : null;
  }

  @Override
  public int read() throws IOException {
    return keyboard == null ? super.read() : keyboard.read();
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    return keyboard == null
        ? super.read(into, offset, length)
        : keyboard.read(into, offset, length);
  }

  @Override
  public int read(CharBuffer into) throws IOException {
    return keyboard == null ? super.read(into) : keyboard.read(into);
  }

  @Override
  public boolean ready() throws IOException {
    return keyboard == null ? super.ready() : keyboard.ready();
  }
}
