package katabook.agent.hooks;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.Flushable;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Takes the place of the JDK's class, which exists only at a real terminal. */
public final class Console implements Flushable {
  private final BufferedReader reader =
      new BufferedReader(new InputStreamReader(StandardStreams.input(), StandardCharsets.UTF_8));
  private final PrintWriter writer =
      new PrintWriter(Host.current().openOutput(FileDescriptor.out), true, StandardCharsets.UTF_8) {
        @Override
        public void write(String text, int offset, int length) {
          super.write(text, offset, length);
          flush();
        }
      };

  private Console() {}

  public static Console console() {
    return new Console();
  }

  public PrintWriter writer() {
    return writer;
  }

  public Reader reader() {
    return reader;
  }

  public Console format(String format, Object... args) {
    return format(Locale.getDefault(), format, args);
  }

  public Console format(Locale locale, String format, Object... args) {
    writer.format(locale, format, args);
    return this;
  }

  public Console printf(String format, Object... args) {
    return format(format, args);
  }

  public Console printf(Locale locale, String format, Object... args) {
    return format(locale, format, args);
  }

  public String readLine() {
    try {
      return reader.readLine();
    } catch (IOException error) {
      throw new IOError(error);
    }
  }

  public String readLine(String format, Object... args) {
    return format(format, args).readLine();
  }

  public String readLine(Locale locale, String format, Object... args) {
    return format(locale, format, args).readLine();
  }

  public char[] readPassword() {
    String line = readLine();
    return line == null ? null : line.toCharArray();
  }

  public char[] readPassword(String format, Object... args) {
    return format(format, args).readPassword();
  }

  public char[] readPassword(Locale locale, String format, Object... args) {
    return format(locale, format, args).readPassword();
  }

  public Charset charset() {
    return StandardCharsets.UTF_8;
  }

  public boolean isTerminal() {
    return true;
  }

  @Override
  public void flush() {
    writer.flush();
  }
}
