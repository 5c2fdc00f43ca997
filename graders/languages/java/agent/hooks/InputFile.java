package katabook.agent.hooks;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Stands in for FileInputStream, and reads the keyboard when it is opened on standard input. */
public class InputFile extends FileInputStream {
  /** Null for an ordinary file. */
  private final InputStream keyboard;

  public InputFile(String name) throws FileNotFoundException {
    this(new File(name));
  }

  public InputFile(File file) throws FileNotFoundException {
    super(StandardStreams.isInput(file) ? new File(StandardStreams.NOTHING) : file);
    keyboard = StandardStreams.isInput(file) ? StandardStreams.input() : null;
  }

  public InputFile(FileDescriptor descriptor) {
    super(descriptor == FileDescriptor.in ? new FileDescriptor() : descriptor);
    keyboard = descriptor == FileDescriptor.in ? StandardStreams.input() : null;
  }

  @Override
  public int read() throws IOException {
    return keyboard == null ? super.read() : keyboard.read();
  }

  @Override
  public int read(byte[] into) throws IOException {
    return keyboard == null ? super.read(into) : keyboard.read(into);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return keyboard == null
        ? super.read(into, offset, length)
        : keyboard.read(into, offset, length);
  }

  @Override
  public byte[] readAllBytes() throws IOException {
    return keyboard == null ? super.readAllBytes() : keyboard.readAllBytes();
  }

  @Override
  public byte[] readNBytes(int count) throws IOException {
    return keyboard == null ? super.readNBytes(count) : keyboard.readNBytes(count);
  }

  @Override
  public long transferTo(OutputStream out) throws IOException {
    return keyboard == null ? super.transferTo(out) : keyboard.transferTo(out);
  }

  @Override
  public long skip(long count) throws IOException {
    return keyboard == null ? super.skip(count) : keyboard.skip(count);
  }

  @Override
  public int available() throws IOException {
    return keyboard == null ? super.available() : keyboard.available();
  }
}
