package katabook.junit;

import static org.junit.Assert.assertEquals;

import org.junit.Before;
import org.junit.Test;

/** Only for warming up. */
public final class JUnit4Sample {
  @Before
  public void setsUp() {}

  @Test(timeout = 60_000)
  public void fails() {
    assertEquals(1, 2);
  }
}
