package katabook.junit;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only for warming up. */
final class ParamsSample {
  @ParameterizedTest
  @CsvSource("1, one")
  void passes(int number, String word) {}
}
