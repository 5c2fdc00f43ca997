package katabook.agent.hooks;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Stands in for FileOutputStream. Closing the real standard output would cut off the replies. */
public class OutputFile extends FileOutputStream {
  /** Null for an ordinary file. */
  private final OutputStream screen;

  public OutputFile(String name) throws FileNotFoundException {
    this(new File(name), false);
  }

  public OutputFile(String name, boolean append) throws FileNotFoundException {
    this(new File(name), append);
  }

  public OutputFile(File file) throws FileNotFoundException {
    this(file, false);
  }

  public OutputFile(File file, boolean append) throws FileNotFoundException {
    super(screenOf(file) == null ? file : new File(StandardStreams.NOTHING), append);
    screen = screenOf(file);
  }

  public OutputFile(FileDescriptor descriptor) {
    super(screenOf(descriptor) == null ? descriptor : new FileDescriptor());
    screen = screenOf(descriptor);
  }

  private static OutputStream screenOf(Object file) {
    String name = file instanceof File ? StandardStreams.nameOf(file) : "";
    boolean isOut = file == FileDescriptor.out || name.equals("/dev/stdout");
    if (!isOut && file != FileDescriptor.err && !name.equals("/dev/stderr")) return null;
    return Host.current().openOutput(isOut ? FileDescriptor.out : FileDescriptor.err);
  }

  @Override
  public void write(int value) throws IOException {
    if (screen == null) super.write(value);
    else screen.write(value);
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    if (screen == null) super.write(bytes);
    else screen.write(bytes);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (screen == null) super.write(bytes, offset, length);
    else screen.write(bytes, offset, length);
  }
}
