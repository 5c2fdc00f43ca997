package checks;

import static org.hamcrest.CoreMatchers.is;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.*;

import java.util.List;
import org.junit.*;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Enclosed.class)
public class OldPileTest {
  public static class Plain {
    static int rounds;
    Pile<String> pile;

    @BeforeClass
    public static void countsRounds() {
      rounds++;
    }

    @Before
    public void makesOne() {
      pile = new Pile<>();
    }

    @After
    public void endsFresh() {
      assertEquals(1, rounds);
      assertEquals(1, Pile.made);
    }

    @Test
    public void startsEmpty() {
      Assert.assertEquals(0, pile.size());
    }

    @Test
    public void peeks() {
      pile.push("a");
      assertThat(pile.peek(), is("a"));
    }

    @Test(expected = Pile.Empty.class)
    public void refusesToPopNothing() {
      pile.pop();
    }

    @Test
    public void assumes() {
      Assume.assumeTrue("not ready", pile.isReady());
    }

    @Test(timeout = 300)
    public void settles() {
      pile.settle();
    }

    @Test
    @Ignore
    public void switchedOff() {
      fail();
    }
  }

  @RunWith(Parameterized.class)
  public static class Rows {
    @Parameterized.Parameter(0)
    public String label;

    @Parameterized.Parameter(1)
    public int pushed;

    @Parameterized.Parameters(name = "{0}")
    public static List<Object[]> rows() {
      return List.of(new Object[] {"some", 1}, new Object[] {"some", 3});
    }

    @Test
    public void counts() {
      Pile<String> pile = new Pile<>();
      for (int i = 0; i < pushed; i++) pile.push(label);
      org.junit.Assert.assertEquals(pushed, pile.size());
    }
  }

  public static class Third extends junit.framework.TestCase {
    public void testPops() {
      Pile<String> pile = new Pile<>();
      pile.push("a");
      assertEquals("a", pile.pop());
    }
  }
}
