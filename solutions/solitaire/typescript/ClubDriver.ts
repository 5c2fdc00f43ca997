import { Club } from './Club';
import { Player } from './Player';

function clubOf(...players: Player[]): Club {
  const club = new Club();
  for (const player of players) club.addMember(player);
  return club;
}

function list(...clubs: Club[]): void {
  clubs.forEach((club, index) => {
    console.log(`Club ${index + 1}`);
    club.printMembers();
  });
}

/** Shows two clubs that have a member in common. */
function main(): void {
  const sally = new Player('Sally Smith', 18, 0, 0);
  const jane = new Player('Jane Austen', 23, 7, 3);
  const spiro = new Player('Spiro Agnew', 76, 9, 8);
  const jenny = new Player('Jenny Lee', 33, 10, 8);
  const yasi = new Player('Yasi Jones', 53, 3, 2);
  const first = clubOf(sally, jane, yasi);
  const second = clubOf(sally, spiro, jenny);
  list(first, second);

  sally.win();
  jane.lose();
  spiro.win();
  spiro.win();
  jenny.lose();
  yasi.win();
  yasi.win();
  list(first, second);

  console.log(String(first.removeMemberById(1)));
  console.log(String(second.removeMemberById(2)));
  list(first, second);

  console.log('Highest Ranked Players');
  console.log(String(first.getHighestRankedPlayer()));
  console.log(String(second.getHighestRankedPlayer()));
}

if (require.main === module) main();
