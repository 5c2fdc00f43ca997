import { folderWith } from '../support/files';
import { follow, page } from './support';

describe('the page on isolation', () => {
  it('examines the machine', async () => {
    await follow(page('docs/isolation.md'), folderWith(), {
      // test/install/packed-file.slow.ts runs it.
      except: ['katabook doctor --self-test'],
    });
  });
});
