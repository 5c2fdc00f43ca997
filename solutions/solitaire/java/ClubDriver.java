/** Shows two clubs that have a member in common. */
public class ClubDriver {
    public static void main(String[] args) {
        Player sally = new Player("Sally Smith", 18, 0, 0);
        Player jane = new Player("Jane Austen", 23, 7, 3);
        Player spiro = new Player("Spiro Agnew", 76, 9, 8);
        Player jenny = new Player("Jenny Lee", 33, 10, 8);
        Player yasi = new Player("Yasi Jones", 53, 3, 2);
        Club first = clubOf(sally, jane, yasi);
        Club second = clubOf(sally, spiro, jenny);
        list(first, second);

        sally.win();
        jane.lose();
        spiro.win();
        spiro.win();
        jenny.lose();
        yasi.win();
        yasi.win();
        list(first, second);

        System.out.println(first.removeMemberById(1));
        System.out.println(second.removeMemberById(2));
        list(first, second);

        System.out.println("Highest Ranked Players");
        System.out.println(first.getHighestRankedPlayer());
        System.out.println(second.getHighestRankedPlayer());
    }

    private static Club clubOf(Player... players) {
        Club club = new Club();
        for (Player player : players) {
            club.addMember(player);
        }
        return club;
    }

    private static void list(Club... clubs) {
        for (int index = 0; index < clubs.length; index++) {
            System.out.println("Club " + (index + 1));
            clubs[index].printMembers();
        }
    }
}
