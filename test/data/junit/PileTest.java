import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.junit.jupiter.api.Assertions.*;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.*;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class PileTest {
  static int rounds;
  Pile<String> pile;

  @BeforeAll
  static void countsRounds() {
    rounds++;
  }

  @BeforeEach
  void makesOne() {
    pile = new Pile<>();
  }

  @AfterEach
  void endsFresh() {
    Assertions.assertEquals(1, rounds);
    Assertions.assertEquals(1, Pile.made);
  }

  @Test
  void startsEmpty() {
    Assertions.assertEquals(0, pile.size());
  }

  @Test
  @DisplayName("peek leaves the top")
  void peeks() {
    pile.push("a");
    assertEquals("a", pile.peek());
  }

  @Test
  void refusesToPopNothing() {
    assertThrows(Pile.Empty.class, pile::pop);
  }

  @Test
  void refusesToPeekAtNothing() {
    assertThrows(Throwable.class, () -> pile.peek());
  }

  @ParameterizedTest(name = "{0} items")
  @CsvSource({"1, 1", "3, 3"})
  void counts(int pushed, int size) {
    for (int i = 0; i < pushed; i++) pile.push("x");
    assertEquals(size, pile.size());
  }

  static Stream<Arguments> words() {
    return Stream.of(Arguments.of((Object) new String[] {"a", "b"}));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("words")
  void grows(String[] words) {
    for (String word : words) pile.push(word);
    assertThat(pile.size(), greaterThan(1));
  }

  @RepeatedTest(2)
  void again() {
    assert pile.size() == 0 : "not empty";
  }

  @TestFactory
  Stream<DynamicNode> tops() {
    pile.push("a");
    return Stream.of(
        dynamicTest("by peek", () -> assertEquals("a", pile.peek())),
        DynamicContainer.dynamicContainer(
            "by", Stream.of(dynamicTest("pop", () -> assertEquals("a", pile.pop())))));
  }

  @Test
  void assumes() {
    assumeTrue(pile.isReady(), "not ready");
  }

  @Test
  @Timeout(value = 300, unit = java.util.concurrent.TimeUnit.MILLISECONDS)
  void settles() {
    pile.settle();
  }

  @Test
  void settlesInTime() {
    assertTimeout(Duration.ofMillis(300), pile::settle);
  }

  @Test
  void settlesAtOnce() {
    assertTimeoutPreemptively(Duration.ofMillis(300), pile::settle);
  }

  @Test
  void writes(@TempDir Path folder) throws Exception {
    assertEquals("a", Files.readString(Files.writeString(folder.resolve("a.txt"), "a")));
  }

  @Test
  @Disabled
  void switchedOff() {
    fail();
  }

  @Disabled
  @ParameterizedTest
  @ValueSource(ints = 1)
  void switchedOffRows(int row) {
    fail();
  }

  @Nested
  @DisplayName("with one item")
  class WithOne {
    @BeforeEach
    void pushes() {
      pile.push("a");
    }

    @Test
    void pops() {
      assertEquals("a", pile.pop());
    }
  }
}
