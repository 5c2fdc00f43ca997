// How long the marking page takes from a key to the frame that shows another student's source.
/* global document, location, requestAnimationFrame, addEventListener, MutationObserver, window */
const { setTimeout: sleep } = require('node:timers/promises');
const { startKatabook } = require('./katabook');

const STEPS = 40;
/** A fast marker's time on one student, after the mark and before it. */
const PAUSE_MS = 400;

/** Runs in the page, and times from the next event of that type. */
function timeFrom(type) {
  const title = () => document.getElementById('viewer-title').textContent;
  const before = title();
  let start;
  addEventListener(type, () => (start = performance.now()), { once: true, capture: true });
  window.taken = new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (title() === before || !document.querySelector('.listing')) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    observer.observe(document.getElementById('app'), {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
}

/** The times of "next unmarked" after a mark, and of opening students who were not fetched ahead. */
async function nextStudent(workspace, browser, { exercise, cwd, out, ids }) {
  const server = startKatabook(workspace, ['mark', exercise, '--results', out, '--by', 'bench'], {
    cwd,
  });
  const [url] = /http:\S+/.exec(await server.says('Ctrl-C'));
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  await page.goto(url);
  await page.locator('.group-list').waitFor();
  await page.keyboard.press('n');
  await page.locator('.listing').waitFor();

  const times = { next: [], jump: [] };
  const steps = Math.min(STEPS, ids.length >> 1);
  for (let step = 0; step < steps; step++) {
    await sleep(PAUSE_MS);
    for (const key of ['j', '1']) await page.keyboard.press(key);
    await sleep(PAUSE_MS);
    await page.evaluate(timeFrom, 'keydown');
    await page.keyboard.press('n');
    times.next.push(await page.evaluate('taken'));
  }
  const shown = await page.locator('#viewer-title').textContent();
  for (const id of ids.filter((id) => id !== shown).slice(0, steps)) {
    await sleep(PAUSE_MS);
    await page.evaluate(timeFrom, 'popstate');
    await page.evaluate((id) => void (location.hash = `student=${id}`), id);
    times.jump.push(await page.evaluate('taken'));
  }
  await page.locator('#progress', { hasText: `${steps} of ${ids.length} marked` }).waitFor();
  await page.close();
  server.child.kill();
  await server.ended;
  return times;
}

module.exports = { nextStudent };
