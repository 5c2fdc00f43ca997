import { dedent, folderWith } from '../support/files';
import { follow, page } from './support';

describe('the page on reading a failure', () => {
  it('shows what check prints for its example', async () => {
    const course = folderWith({
      'exercises/fares/exercise.yaml': 'languages: { typescript: { files: [Fare.ts] } }',
      'fixtures/fares/cases.yaml': dedent(`
        - name: Fares
          points: 10
          setup: const fare = new Fare(); fare.add(30);
          call: fare.add
          rows: [{ args: [40], returns: 20 }, { args: [9], returns: 15 }]`),
    });
    await follow(page('docs/failures.md'), course, { statusOf: () => 1 });
  });
});
