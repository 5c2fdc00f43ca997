package katabook.agent;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Reads one JSON object a line. */
public final class JsonLines {
  private final InputStream source;
  private final byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;

  public JsonLines(InputStream source) {
    this.source = source;
  }

  /** Null at the end of the stream. */
  public Map<String, Object> next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    if (!copyLine(line)) return null;
    return Json.asObject(JsonParser.parse(line.toString(StandardCharsets.UTF_8)));
  }

  boolean skipLine() throws IOException {
    return copyLine(OutputStream.nullOutputStream());
  }

  private boolean copyLine(OutputStream line) throws IOException {
    while (true) {
      int stop = start;
      while (stop < end && buffer[stop] != '\n') stop++;
      line.write(buffer, start, stop - start);
      if (stop < end) {
        start = stop + 1;
        return true;
      }
      start = 0;
      end = source.read(buffer);
      if (end < 0) return false;
    }
  }
}
