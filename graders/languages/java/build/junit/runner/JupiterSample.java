package katabook.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Only for warming up. */
final class JupiterSample {
  @BeforeEach
  void setsUp() {}

  @Test
  void fails() {
    assertEquals(1, 2);
  }
}
