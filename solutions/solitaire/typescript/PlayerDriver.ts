import { Player } from './Player';

function print(...values: unknown[]): void {
  for (const value of values) console.log(String(value));
}

/** Shows Player at work. */
function main(): void {
  const sally = new Player('Sally Smith', 18, 0, 0);
  const jane = new Player('Jane Austen', 23, 7, 3);
  const spiro = new Player('Spiro Agnew', 76, 9, 8);
  print(sally, jane, spiro);

  sally.setName('Sarah Smith');
  spiro.setAge(77);
  sally.win();
  jane.lose();
  sally.lose();
  spiro.win();
  print(sally, jane, spiro);
  print(sally.getAge(), jane.getName(), spiro.getAge());
  print(spiro.getRanking(), sally.getRanking(), jane.getId());
}

if (require.main === module) main();
