// Classes of distinct submissions to solitaire. Each depends only on the seed and its place, so a
// small class is the start of a larger one.
const { chanceFrom } = require('./chance');

const WRITERS = {
  java: require('./java'),
  typescript: require('./typescript'),
  python: require('./python'),
};

/** A mistake fails the same parts however the rest is written. */
const MISTAKES = [
  'a tie goes to the earliest',
  'multiplies first',
  'divides by 0',
  'ids from 0',
  'a win is no game',
  'a missing space',
  'always says removed',
  'another default name',
  'a heading',
];
const RIGHT = 'right';
const BROKEN = 'does not compile';
const ENDLESS = 'an endless loop';
/** So many in a row have every mistake and every way of not compiling, in the class's proportions. */
const FULL_SAMPLE = 30;

/** Of every ten, six are right, three are slightly wrong and one does not compile. */
function flawAt(place) {
  if (place % 10 === 4) return BROKEN;
  const wrong = [1, 3, 7].indexOf(place % 10);
  return wrong < 0 ? RIGHT : MISTAKES[(3 * Math.floor(place / 10) + wrong) % MISTAKES.length];
}

const idAt = (place) => `student-${String(place).padStart(6, '0')}`;

function submissionAt(place, { language, seed }, flaw) {
  const { write, BREAKAGES } = WRITERS[language];
  const chance = chanceFrom(seed, language, place);
  const files = write(chance, (mistake) => mistake === flaw);
  if (flaw === BROKEN) {
    const name = chance.pick(...Object.keys(files));
    files[name] = BREAKAGES[Math.floor(place / 10) % BREAKAGES.length](files[name]);
  }
  for (const name in files) files[name] += '\n';
  return { id: idAt(place), flaw, files };
}

/** The students at the places in `endless` have a search that never advances. */
function solitaireClass({ language, size, seed = 1, endless = [] }) {
  return Array.from({ length: size }, (_, place) =>
    submissionAt(place, { language, seed }, endless.includes(place) ? ENDLESS : flawAt(place)),
  );
}

const LANGUAGES = Object.keys(WRITERS);

module.exports = { BROKEN, ENDLESS, FULL_SAMPLE, idAt, LANGUAGES, RIGHT, solitaireClass };
