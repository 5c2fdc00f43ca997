package katabook.agent.hooks;

import java.io.FileDescriptor;
import java.io.FileWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Stands in for a FileWriter on a descriptor, which is one of the standard ones in practice. */
public final class OutputFileWriter extends FileWriter {
  private final Writer writer;

  private OutputFileWriter(FileDescriptor descriptor) {
    super(new FileDescriptor());
    writer = new OutputStreamWriter(new OutputFile(descriptor));
  }

  public static FileWriter newFileWriter(FileDescriptor descriptor) {
    return new OutputFileWriter(descriptor);
  }

  @Override
  public void write(int letter) throws IOException {
    writer.write(letter);
  }

  @Override
  public void write(char[] letters, int offset, int length) throws IOException {
    writer.write(letters, offset, length);
  }

  @Override
  public void write(String text, int offset, int length) throws IOException {
    writer.write(text, offset, length);
  }

  @Override
  public Writer append(CharSequence text) throws IOException {
    writer.append(text);
    return this;
  }

  @Override
  public void flush() throws IOException {
    writer.flush();
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
