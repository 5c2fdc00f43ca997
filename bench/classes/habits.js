// What one student calls things, and how they lay code out.

const NAMES = {
  name: 'name fullName myName personName label title theName called ownName displayName',
  age: 'age years myAge personAge yearsOld theAge ageInYears currentAge howOld',
  given: 'value given newValue input next updated arg other incoming',
  id: 'id playerId myId number ident uniqueId serial idNumber badge',
  counter: 'nextId counter idCounter created idSource sequence ticket idPool',
  wins: 'wins won gamesWon numWins winCount victories totalWins winTally',
  played: 'played games gamesPlayed numGames gameCount matches totalGames rounds',
  members: 'members players roster memberList people clubMembers joined everyone',
  member: 'member player p current each candidate entry someone',
  index: 'i j k index position at idx place',
  wanted: 'wanted target targetId searchId key lookFor toRemove',
  best: 'best top leader highest winner champion bestSoFar result',
  find: 'indexOf findIndex positionOf locate search whereIs',
  count: 'record addGame countGame finishGame tally update',
};

/** `spell` turns a camel-case name into the language's own. */
function habitsOf({ pick, shuffle }, spell = (name) => name) {
  const names = Object.entries(NAMES).map(([role, all]) => [role, spell(pick(...all.split(' ')))]);
  const indent = pick('  ', '    ', '    ', '\t');
  const gap = pick('\n', '\n\n');
  const inside = (text) => text.replace(/^(?=.)/gm, indent);
  return {
    names: Object.fromEntries(names),
    /** In the student's own order. */
    anyOrder: (...members) => shuffle(members.filter(Boolean)).join(gap),
    braces: (head, ...lines) => `${head} {\n${inside(lines.filter(Boolean).join('\n'))}\n}`,
    colon: (head, ...lines) => `${head}:\n${inside(lines.filter(Boolean).join('\n'))}`,
  };
}

module.exports = { habitsOf };
