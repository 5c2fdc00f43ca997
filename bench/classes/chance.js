const { createHash } = require('node:crypto');

/** Choices that follow from `seed` alone, on every machine. */
function chanceFrom(...seed) {
  let draws = 0;
  const below = (bound) =>
    createHash('sha256').update(`${seed}/${draws++}`).digest().readUInt32BE() % bound;
  return {
    below,
    pick: (...choices) => choices[below(choices.length)],
    shuffle(items) {
      const left = [...items];
      return items.map(() => left.splice(below(left.length), 1)[0]);
    },
  };
}

module.exports = { chanceFrom };
