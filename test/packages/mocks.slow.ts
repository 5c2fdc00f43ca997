import { expect } from 'chai';
import { statuses } from '../support/grade';
import { needsPackages } from '../support/needs';
import { failuresOf, gradeIn, lockedCourse, partsOf } from './support';

const TILL = `
  import com.google.gson.Gson;
  public class Till {
    public static final class Prices { public int of(String item) { throw new IllegalStateException(); } }
    private final Prices prices;
    public Till(Prices prices) { this.prices = prices; }
    public int total(String json) {
      int sum = 0;
      for (String item : new Gson().fromJson(json, String[].class)) sum += prices.of(item);
      return sum;
    }
  }`;
const SUITE = `
  import static org.assertj.core.api.Assertions.assertThat;
  import static org.mockito.Mockito.*;
  import org.junit.jupiter.api.Test;
  import org.junit.jupiter.api.extension.ExtendWith;
  import org.mockito.Mock;
  import org.mockito.junit.jupiter.MockitoExtension;

  @ExtendWith(MockitoExtension.class)
  class TillTest {
    @Mock Till.Prices prices;
    @Test void adds() {
      when(prices.of("tea")).thenReturn(3);
      assertThat(new Till(prices).total("['tea', 'tea']")).isEqualTo(6);
    }
    @Test void asks() {
      new Till(prices).total("['jam']");
      verify(prices).of("jam");
    }
  }`;

describe('Gson, AssertJ and Mockito', function () {
  this.timeout(900_000);
  needsPackages('java');
  const gradeTill = (till: string) =>
    gradeIn(
      lockedCourse('mocks', {
        cases: '- { name: Suite, suite: { java: { file: TillTest.java } } }',
        fixtures: { 'TillTest.java': SUITE },
        course: { 'solutions/sample/java/Till.java': TILL },
      }),
      { 'Till.java': till },
    );

  it('mock a final class in the sandbox, within the usual limits', async () => {
    const result = await gradeTill(TILL);
    expect(failuresOf(result)).to.eql([]);
    expect(partsOf(result)).to.have.length(2);
  });

  it('fail the test that a mistake reaches', async () => {
    const result = await gradeTill(TILL.replace('sum +=', 'sum ='));
    expect(statuses(result)).to.eql(['failed', 'passed']);
    expect(partsOf(result)[0]).to.include({ expected: '6', actual: '3' });
  });
});
