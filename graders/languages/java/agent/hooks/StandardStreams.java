package katabook.agent.hooks;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.stream.Stream;

/** Stands in for the ways to reach standard input without `System.in`, where the protocol runs. */
public final class StandardStreams {
  /**
   * Set while the student's own code asks whether input is ready. The JDK's readers ask too, and
   * they must hear of no further line, or they would read ahead.
   */
  public static final ThreadLocal<Boolean> ASKED_BY_STUDENT = new ThreadLocal<>();

  public static final String NOTHING = File.separatorChar == '/' ? "/dev/null" : "NUL";

  private static final List<String> INPUT_NAMES =
      List.of("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0", "/dev/tty");

  static InputStream input() {
    return Host.current().openInput();
  }

  static boolean isInput(Object file) {
    return INPUT_NAMES.contains(nameOf(file));
  }

  /** On Windows, a File or a Path spells /dev/stdin with backslashes. */
  static String nameOf(Object file) {
    return file.toString().replace(File.separatorChar, '/');
  }

  public static Scanner newScanner(File file) throws IOException {
    return isInput(file) ? new Scanner(input()) : new Scanner(file);
  }

  public static Scanner newScanner(Path path) throws IOException {
    return isInput(path) ? new Scanner(input()) : new Scanner(path);
  }

  public static InputStream newInputStream(Path path, OpenOption... options) throws IOException {
    return isInput(path) ? input() : Files.newInputStream(path, options);
  }

  public static BufferedReader newBufferedReader(Path path) throws IOException {
    return newBufferedReader(path, StandardCharsets.UTF_8);
  }

  public static BufferedReader newBufferedReader(Path path, Charset charset) throws IOException {
    if (!isInput(path)) return Files.newBufferedReader(path, charset);
    return new BufferedReader(new InputStreamReader(input(), charset));
  }

  public static byte[] readAllBytes(Path path) throws IOException {
    return isInput(path) ? input().readAllBytes() : Files.readAllBytes(path);
  }

  public static String readString(Path path) throws IOException {
    return readString(path, StandardCharsets.UTF_8);
  }

  public static String readString(Path path, Charset charset) throws IOException {
    return isInput(path)
        ? new String(readAllBytes(path), charset)
        : Files.readString(path, charset);
  }

  public static Stream<String> lines(Path path) throws IOException {
    return lines(path, StandardCharsets.UTF_8);
  }

  public static Stream<String> lines(Path path, Charset charset) throws IOException {
    return isInput(path) ? newBufferedReader(path, charset).lines() : Files.lines(path, charset);
  }

  public static List<String> readAllLines(Path path) throws IOException {
    return readAllLines(path, StandardCharsets.UTF_8);
  }

  public static List<String> readAllLines(Path path, Charset charset) throws IOException {
    if (!isInput(path)) return Files.readAllLines(path, charset);
    return new ArrayList<>(lines(path, charset).toList());
  }

  public static boolean ready(Reader reader) throws IOException {
    ASKED_BY_STUDENT.set(true);
    try {
      return reader.ready();
    } finally {
      ASKED_BY_STUDENT.remove();
    }
  }

  public static int available(InputStream stream) throws IOException {
    ASKED_BY_STUDENT.set(true);
    try {
      return stream.available();
    } finally {
      ASKED_BY_STUDENT.remove();
    }
  }

  public static Process start(ProcessBuilder builder) throws IOException {
    return Host.current().start(builder);
  }
}
