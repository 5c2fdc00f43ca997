import { expect } from 'chai';
import { needs } from '../support/needs';
import { variants } from './mind-game.variants';
import { gradeStarter, runReference } from './support';
import { testVariants } from './variant';

describe('the mind-game assignment', () => {
  for (const language of ['java', 'typescript', 'python']) {
    it(`has a ${language} starter that compiles and earns little`, async () => {
      needs(language);
      const { compileErrors, score, max } = await gradeStarter('mind-game', language);
      expect(compileErrors).to.deep.equal([]);
      expect(max).to.equal(20);
      expect(score).to.be.within(0, 1);
    });

    for (const program of ['MindGame', 'MindGameClient']) {
      it(`has a ${language} ${program} that refuses odd moves and stops with its input`, async () => {
        needs(language);
        // One of these is the partner of position 0. From then on, position 0 is refused.
        const search = Array.from({ length: 15 }, (_, n) => `0 ${n + 1}\n`).join('');
        const output = await runReference(
          'mind-game',
          language,
          program,
          `3 3\nx y\n${search}1 0\n5`,
        );
        const replies = output.split('Choose positions:').slice(1);
        const kinds = replies.map((reply) => {
          if (reply === 'Invalid Selection!\n') return 'refused';
          if (reply === '\n') return 'stopped';
          return /^(\w+) , \1\n/.test(reply) ? 'match' : 'miss';
        });
        expect(kinds.join(' ')).to.match(/^refused refused (miss )*match (refused )+stopped$/);
        expect(kinds).to.have.length(19);
      });
    }
  }

  testVariants('mind-game', variants, ({ quick }) => quick);
});
