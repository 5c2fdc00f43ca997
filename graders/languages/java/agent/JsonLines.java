package katabook.agent;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/** Reads one JSON object a line. */
public final class JsonLines {
  private final InputStream source;
  private final JsonParser parser = new JsonParser();
  private final byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;

  public JsonLines(InputStream source) {
    this.source = source;
  }

  /** Null at the end of the stream. */
  public Map<String, Object> next() throws IOException {
    if (start == end && !fill()) return null;
    int first = start;
    int stop = endOfLine();
    if (stop < end) {
      start = stop + 1;
      return Json.asObject(parser.parse(buffer, first));
    }
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    return copyLine(line) ? Json.asObject(parser.parse(line.toByteArray(), 0)) : null;
  }

  /** Whether another line has begun, so that the rest of it is on its way. */
  boolean hasMoreAtHand() {
    return start < end;
  }

  boolean skipLine() throws IOException {
    return copyLine(OutputStream.nullOutputStream());
  }

  private boolean copyLine(OutputStream line) throws IOException {
    do {
      int stop = endOfLine();
      line.write(buffer, start, stop - start);
      if (stop < end) {
        start = stop + 1;
        return true;
      }
    } while (fill());
    return false;
  }

  private int endOfLine() {
    byte[] bytes = buffer;
    int stop = start;
    for (int last = end; stop < last && bytes[stop] != '\n'; ) stop++;
    return stop;
  }

  private boolean fill() throws IOException {
    start = 0;
    end = Math.max(0, source.read(buffer));
    return end > 0;
  }
}
