import { expect } from 'chai';
import { imported } from '../import/support';
import { needs } from '../support/needs';
import { code, notebook, scoresOf } from './support';

describe('an imported notebook with packages', function () {
  needs('python', 'pip');
  this.timeout(20 * 60_000);

  it('has data frames, and figures that show without a word and close with their cell', async () => {
    const test = (id: string, source: string) =>
      code(source, { metadata: { nbgrader: { grade: true, grade_id: id, points: 1 } } });
    const work = notebook(
      '!pip install pandas\n%matplotlib inline\nimport pandas as pd\nimport matplotlib.pyplot as plt\nfrom IPython.display import display',
      'table = pd.read_csv("/content/drive/MyDrive/hw/a.csv")\ndisplay(table)\ntable.plot()',
      'def draw():\n    plt.plot(table.x)\n    count = len(plt.gca().lines)\n    plt.show()\n    return count',
      test('figure', 'assert draw() == 1'),
      test('frame', 'pd.testing.assert_frame_equal(table, pd.DataFrame({"x": [1, 2]}))'),
      test('wrong', 'assert (table.x == 1).all()'),
    );
    const { grade } = await imported({ 'hw.ipynb': work, 'a.csv': 'x\n1\n2\n' });
    const result = await grade({ 'hw.ipynb': work });
    expect(scoresOf(result), JSON.stringify(result)).to.eql({ figure: 1, frame: 1, wrong: 0 });
    expect(result.notes).to.eql([]);
  });
});
