import { expect } from 'chai';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GraderFault } from '../../graders/model/errors';
import { openSandbox } from '../../graders/sandbox';
import type { Guest, Sandbox } from '../../graders/sandbox/sandbox';
import { needs } from '../support/needs';
import { finish, LIMITS, python, said, scope, shell } from './support';

const LIMIT = LIMITS.diskMB * 1024 * 1024;
const file = (path: string, text = 'laid') => ({ path, bytes: Buffer.from(text) });
const textOf = (guest: Guest, path: string) => guest.folder.read(path)?.toString();

for (const isolate of [true, false]) {
  describe(`the working folder of ${isolate ? 'bubblewrap' : 'no sandbox'}`, () => {
    needs(isolate ? 'bubblewrap' : 'linux');
    const own = scope();
    let sandbox: Sandbox;
    before(async () => (sandbox = await openSandbox({ isolate })));

    async function leftBy(script: string) {
      const guest = await own.start(sandbox, shell(script));
      await finish(guest);
      return guest;
    }

    it('holds files that the guest can change, and outlives the guest', async () => {
      const script = 'read a; echo more >>data/é.txt && rm top && mv data/é.txt data/out';
      const guest = await own.start(sandbox, shell(script));
      guest.folder.write([file('data/é.txt', 'first'), file('./data/é.txt'), file('top')]);
      guest.stdin.write('\n');
      expect(await finish(guest)).to.include({ stderr: '', code: 0 });
      expect(textOf(guest, 'data/out')).to.equal('laidmore\n');
      expect(textOf(guest, 'top')).to.equal(undefined);
    });

    it('reads regular files only, and follows no link', async () => {
      const outside = own.folder({ answers: 'secret' });
      const guest = await leftBy(`ln -s ${outside} folder; ln -s ${outside}/answers link
        mkfifo fifo; mkdir plain; : >empty; ln -s empty near`);
      for (const path of ['folder/answers', 'link', 'near', 'fifo', 'fifo/a', 'plain', 'empty/a']) {
        expect(guest.folder.read(path), path).to.equal(undefined);
      }
      expect(textOf(guest, 'empty')).to.equal('');
    });

    it('writes in place of links and FIFOs, never through them', async () => {
      const outside = own.folder({ answers: 'secret' });
      const guest = await leftBy(`ln -s ${outside} folder; ln -s ${outside}/answers link
        mkfifo fifo; mkdir -p plain/deep`);
      const paths = ['folder/answers', 'link', 'fifo', 'plain'];
      guest.folder.write(paths.map((path) => file(path)));
      for (const path of paths) expect(textOf(guest, path)).to.equal('laid');
      expect(readFileSync(join(outside, 'answers'), 'utf8')).to.equal('secret');
    });

    it('refuses paths that lead out of it', async () => {
      const outside = own.folder({ answers: 'secret' });
      const guest = await leftBy('');
      for (const path of [`../..${outside}/answers`, `${outside}/answers`, '', 'a\0']) {
        expect(guest.folder.read(path)).to.equal(undefined);
        expect(() => guest.folder.write([file(path)])).to.throw(GraderFault, 'not a path inside');
      }
    });

    it('is read and emptied whatever the names and permissions', async () => {
      const outside = own.folder({ answers: 'secret' });
      const script = `mkdir -p a/b; echo kept >a/b/c; ln -s ${outside} a/link; mkfifo fifo
        : >"$(printf 'x\\377')"; chmod 0 a/b/c a/b a .; echo ready; read a; ls -A; : >new`;
      const guest = await own.start(sandbox, shell(script));
      await said(guest);
      expect(textOf(guest, 'a/b/c')).to.equal('kept\n');
      expect(guest.folder.reset([])).to.equal(true);
      guest.stdin.write('\n');
      expect(await finish(guest)).to.eql({ stdout: '', stderr: '', code: 0 });
      expect(readdirSync(outside)).to.eql(['answers']);
    });

    it('is safe from a guest that keeps swapping a folder for a link', async () => {
      needs('python');
      const outside = own.folder({ answers: 'secret' });
      const script = `print('ready')
steps = [lambda: os.mkdir('a'), lambda: open('a/own', 'w').close(), lambda: os.rename('a', 'b'),
  lambda: os.symlink('${outside}', 'a'), lambda: os.unlink('a'), lambda: os.rename('b', 'a')]
while time.process_time() < 20:
  for step in steps:
    try: step()
    except OSError: pass`;
      const guest = await own.start(sandbox, python(script));
      await said(guest);
      for (let round = 0; round < 1000; round++) {
        expect(textOf(guest, 'a/answers')).not.to.equal('secret');
        try {
          guest.folder.write([file('a/answers')]);
        } catch (error) {
          expect(error).to.be.instanceOf(GraderFault);
        }
        guest.folder.reset([]);
      }
      expect(readFileSync(join(outside, 'answers'), 'utf8')).to.equal('secret');
    });

    it('is put back as it was laid, whatever the guest did to it', async () => {
      const paths = ['same', 'edited', 'locked', 'linked', 'gone', 'in/kept', 'swapped/inner'];
      const script = `read a; printf LAID >edited; chmod 400 locked; ln linked in/twin; rm -r gone swapped
        : >swapped; mkdir new; echo ready; read a
        find . -mindepth 1 -type d | sort; find . -type f -perm 644 -links 1 | sort | xargs grep laid`;
      const guest = await own.start(sandbox, shell(script));
      guest.folder.write(paths.map((path) => file(path)));
      guest.stdin.write('\n');
      await said(guest);
      expect(guest.folder.reset(paths.map((path) => file(path)))).to.equal(true);
      guest.stdin.write('\n');
      const laid = paths.toSorted().map((path) => `./${path}:laid\n`);
      expect((await finish(guest)).stdout).to.equal(`./in\n./swapped\n${laid.join('')}`);
      expect(textOf(guest, 'in/twin')).to.equal(undefined);
    });

    it('asks for a new guest rather than empty a tree that is too deep', async () => {
      const guest = await leftBy(`mkdir -p ${'a/'.repeat(100)}`);
      expect(guest.folder.reset([])).to.equal(false);
    });

    it('is full at its limit, and not after it was emptied', async () => {
      expect((await leftBy(`head -c ${LIMIT / 2} /dev/zero >a`)).folder.isFull()).to.equal(false);
      const guest = await leftBy(`mkdir in; head -c ${10 * LIMIT} /dev/zero >in/a`);
      expect(guest.folder.isFull()).to.equal(true);
      expect(guest.folder.read('in/a')).to.have.length(LIMIT);
      expect(guest.folder.reset([])).to.equal(true);
      expect(guest.folder.isFull()).to.equal(false);
    });

    it('is filled by empty files too', async () => {
      const guest = await leftBy('for name in $(seq 600); do : >$name; done');
      expect(guest.folder.isFull()).to.equal(true);
    });

    it('gives no more of a sparse file than the limit', async () => {
      const guest = await leftBy(`truncate -s ${LIMIT + 5000} a`);
      expect(guest.folder.read('a')).to.have.length(LIMIT);
    });

    it("once closed, does not reach the next guest's", async () => {
      const first = await leftBy('');
      await first.close();
      const second = await leftBy('echo mine >a');
      expect(textOf(first, 'a')).to.equal(undefined);
      expect([first.folder.reset([]), first.folder.isFull()]).to.eql([false, false]);
      expect(() => first.folder.write([file('a')])).to.throw(GraderFault, 'closed');
      expect(textOf(second, 'a')).to.equal('mine\n');
    });
  });
}
