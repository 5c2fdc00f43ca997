import { Person } from './Person';

function print(...values: unknown[]): void {
  for (const value of values) console.log(String(value));
}

/** Shows Person at work. */
function main(): void {
  const sally = new Person();
  const jane = new Person('Jane Austen', 23);
  const spiro = new Person('Spiro Agnew', 76);
  print(sally, jane, spiro);

  sally.setName('Sally Smith');
  sally.setAge(18);
  spiro.setAge(77);
  print(sally, jane, spiro);
  print(sally.getAge(), jane.getName(), spiro.getAge());
}

if (require.main === module) main();
