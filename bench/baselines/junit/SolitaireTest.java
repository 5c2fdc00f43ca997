import static org.junit.jupiter.api.Assertions.*;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The rubric of solitaire: one test for each part, named by its case and its title. */
class SolitaireTest {
    private static final Map<Field, Object> COUNTERS = new HashMap<>();

    /** The cheapest stand-in for fresh state. */
    @BeforeEach
    void rewindIds() throws IllegalAccessException {
        for (Field field : Player.class.getDeclaredFields()) {
            int modifiers = field.getModifiers();
            if (!Modifier.isStatic(modifiers) || Modifier.isFinal(modifiers)) continue;
            field.setAccessible(true);
            COUNTERS.putIfAbsent(field, field.get(null));
            field.set(null, COUNTERS.get(field));
        }
    }

    private static String data(String name) throws IOException {
        return Files.readString(Path.of(name));
    }

    private static String lines(Object... values) {
        StringBuilder text = new StringBuilder();
        for (Object value : values) text.append(value).append('\n');
        return text.toString();
    }

    private static void assertAnySpacing(String expected, String actual) {
        assertEquals(expected.replaceAll("\\s", ""), actual.replaceAll("\\s", ""));
    }

    private static void assertPerson(Person person, String name, int age) {
        assertEquals(name, person.getName());
        assertEquals(age, person.getAge());
    }

    private static void assertRanking(Player player, int wins, int played) {
        assertEquals(played == 0 ? 0 : played * (wins / played), player.getRanking());
    }

    private static void assertRanks(int[][] scores) {
        for (int[] score : scores) {
            assertRanking(new Player("Ann", 36, score[0], score[1]), score[0], score[1]);
        }
    }

    private static void assertTextOf(Player player) {
        Person person = new Person(player.getName(), player.getAge());
        String wanted = person + " Id: " + player.getId() + " Ranking: " + player.getRanking();
        assertEquals(wanted, player.toString());
    }

    private static Player ranked(String name, int ranking) {
        return new Player(name, 30, ranking, Math.max(ranking, 1));
    }

    private static Club clubOf(Player... players) {
        Club club = new Club();
        for (Player player : players) club.addMember(player);
        return club;
    }

    private static String printed(Club club) {
        PrintStream out = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes));
        try {
            club.printMembers();
        } finally {
            System.setOut(out);
        }
        return bytes.toString();
    }

    private static void assertMembers(Club club, Player... members) {
        assertAnySpacing(lines((Object[]) members), printed(club));
    }

    private static void assertBest(Player best, Club club) {
        assertSame(best, club.getHighestRankedPlayer());
    }

    private static String listBoth(Club first, Club second) {
        return "Club 1\n" + printed(first) + "Club 2\n" + printed(second);
    }

    @Test
    void personDriver_printsTheSampleOutput() throws IOException {
        Person sally = new Person();
        Person jane = new Person("Jane Austen", 23);
        Person spiro = new Person("Spiro Agnew", 76);
        String output = lines(sally, jane, spiro);
        sally.setName("Sally Smith");
        sally.setAge(18);
        spiro.setAge(77);
        output += lines(sally, jane, spiro, sally.getAge(), jane.getName(), spiro.getAge());
        assertAnySpacing(data("person-driver.out"), output.replaceFirst("\\A(.*)\\b0\n", "$1-1\n"));
    }

    @Test
    void person_hasADefaultNameAndAge() {
        Person person = new Person();
        assertEquals("anon", person.getName());
        assertTrue(List.of(0, -1).contains(person.getAge()));
    }

    @Test
    void person_keepsTheNameAndAgeThatItIsGiven() {
        assertPerson(new Person("Ann", 36), "Ann", 36);
    }

    @Test
    void person_changesItsNameThenItsAge() {
        Person person = new Person("Ann", 36);
        person.setName("Bea");
        assertPerson(person, "Bea", 36);
        person.setAge(37);
        assertPerson(person, "Bea", 37);
    }

    @Test
    void person_describesItselfSpaceForSpace() {
        assertEquals("Person: Ann is age: 36", new Person("Ann", 36).toString());
    }

    @Test
    void otherPeople_keepsEachPersonApartWhateverTheNameAndAge() {
        String[] names = {
            "X", "Zo\u00eb d'Example-Sample the 3rd, of Somewhere Far Away", "lower UPPER"
        };
        int[] ages = {0, 104, 7};
        Person[] people = new Person[3];
        for (int i = 0; i < 3; i++) people[i] = new Person(names[i], ages[i]);
        for (int shift = 0; shift < 2; shift++) {
            for (int i = 0; shift > 0 && i < 3; i++) {
                people[i].setAge(ages[(i + shift) % 3]);
                people[i].setName(names[(i + shift) % 3]);
            }
            for (int i = 0; i < 3; i++) {
                String name = names[(i + shift) % 3];
                int age = ages[(i + shift) % 3];
                assertPerson(people[i], name, age);
                assertAnySpacing("Person: " + name + " is age: " + age, people[i].toString());
            }
        }
    }

    @Test
    void otherPeople_givesEveryDefaultPersonTheSameStart() {
        Person first = new Person();
        int defaultAge = first.getAge();
        first.setName("Ann");
        first.setAge(defaultAge + 40);
        assertPerson(new Person(), "anon", defaultAge);
        assertPerson(first, "Ann", defaultAge + 40);
    }

    @Test
    void playerDriver_printsTheSampleOutput() throws IOException {
        Player sally = new Player("Sally Smith", 18, 0, 0);
        Player jane = new Player("Jane Austen", 23, 7, 3);
        Player spiro = new Player("Spiro Agnew", 76, 9, 8);
        String output = lines(sally, jane, spiro);
        sally.setName("Sarah Smith");
        spiro.setAge(77);
        sally.win();
        jane.lose();
        sally.lose();
        spiro.win();
        output += lines(sally, jane, spiro, sally.getAge(), jane.getName(), spiro.getAge());
        output += lines(spiro.getRanking(), sally.getRanking(), jane.getId());
        assertAnySpacing(data("player-driver.out"), output);
    }

    @Test
    void aPlayerIsAPerson_extendsPerson() {
        assertInstanceOf(Person.class, new Player("Ann", 36, 4, 2));
    }

    @Test
    void aPlayerIsAPerson_hasANameAndAnAgeThatCanChange() {
        Player player = new Player("Ann", 36, 4, 2);
        assertPerson(player, "Ann", 36);
        player.setName("Bea");
        player.setAge(37);
        assertPerson(player, "Bea", 37);
    }

    @Test
    void ids_countFrom1InOrderOfCreation() {
        List<Player> players = new ArrayList<>();
        for (String name : List.of("Cal", "Ann", "Ann")) players.add(new Player(name, 30, 4, 2));
        for (int i = 0; i < 3; i++) assertEquals(i + 1, players.get(i).getId());
    }

    @Test
    void ids_areTakenOnlyByNewPlayersAndNeverChange() {
        Player first = new Player("Ann", 36, 4, 2);
        int id = first.getId();
        new Person();
        new Person("Bea", 37);
        first.win();
        first.lose();
        assertEquals(id + 1, new Player("Cal", 38, 4, 2).getId());
        assertEquals(id, first.getId());
    }

    @Test
    void ranking_equalsTheWinsWhenTheDivisionIsExact() {
        assertRanks(new int[][] {{5, 5}, {12, 4}, {1, 1}, {0, 3}});
    }

    @Test
    void ranking_dropsTheRemainderBeforeMultiplying() {
        assertRanks(new int[][] {{7, 3}, {11, 4}, {2, 3}, {1999, 1000}});
    }

    @Test
    void ranking_is0WhenNothingWasPlayed() {
        assertRanks(new int[][] {{0, 0}, {3, 0}});
    }

    @Test
    void winningAndLosing_countsAWinAsAWinAndAGame() {
        Player player = new Player("Ann", 36, 7, 3);
        player.win();
        assertRanking(player, 8, 4);
        Player beginner = new Player("Bea", 37, 0, 0);
        beginner.win();
        beginner.win();
        assertRanking(beginner, 2, 2);
    }

    @Test
    void winningAndLosing_countsALossAsAGameAlone() {
        Player player = new Player("Ann", 36, 20, 3);
        player.lose();
        assertRanking(player, 20, 4);
        player.lose();
        assertRanking(player, 20, 5);
    }

    @Test
    void aPlayersText_isThePersonsTextTheIdAndTheRankingAsTheyAreNow() {
        Player first = new Player("Ann", 36, 1200, 2);
        assertTextOf(new Player("Bea", 37, 7, 3));
        assertTextOf(first);
        first.setName("Cal");
        first.setAge(38);
        first.win();
        assertTextOf(first);
    }

    @Test
    void aSeasonOfGames_keepsEveryRankingUpToDate() throws IOException {
        int[] wins = {0, 9, 37, 123_456_789};
        int[] played = {0, 0, 5, 54_321};
        Player[] players = new Player[4];
        for (int i = 0; i < 4; i++) players[i] = new Player("Ann", 36, wins[i], played[i]);
        for (String game : data("season.txt").split("\n")) {
            String[] words = game.split(" ");
            int i = Integer.parseInt(words[1]);
            if (words[0].equals("win")) {
                players[i].win();
                wins[i]++;
            } else {
                players[i].lose();
            }
            assertRanking(players[i], wins[i], ++played[i]);
        }
    }

    @Test
    void aSeasonOfGames_remembersGamesLostBeforeAnyWin() {
        Player player = new Player("Ann", 36, 0, 0);
        player.lose();
        assertRanking(player, 0, 1);
        player.win();
        player.win();
        assertRanking(player, 2, 3);
        Player unlucky = new Player("Bea", 37, 4, 0);
        unlucky.lose();
        assertRanking(unlucky, 4, 1);
    }

    @Test
    void clubDriver_printsTheSampleOutput() throws IOException {
        Player sally = new Player("Sally Smith", 18, 0, 0);
        Player jane = new Player("Jane Austen", 23, 7, 3);
        Player spiro = new Player("Spiro Agnew", 76, 9, 8);
        Player jenny = new Player("Jenny Lee", 33, 10, 8);
        Player yasi = new Player("Yasi Jones", 53, 3, 2);
        Club first = clubOf(sally, jane, yasi);
        Club second = clubOf(sally, spiro, jenny);
        String output = listBoth(first, second);
        sally.win();
        jane.lose();
        spiro.win();
        spiro.win();
        jenny.lose();
        yasi.win();
        yasi.win();
        output += listBoth(first, second);
        output += lines(first.removeMemberById(1), second.removeMemberById(2));
        output += listBoth(first, second) + lines("Highest Ranked Players");
        output += lines(first.getHighestRankedPlayer(), second.getHighestRankedPlayer());
        assertAnySpacing(data("club-driver.out"), output);
    }

    @Test
    void listingMembers_goesByOrderOfJoiningNotByIdNameOrRanking() {
        Player ann = ranked("Ann", 1), bea = ranked("Bea", 2), cal = ranked("Cal", 3);
        assertMembers(clubOf(bea, cal, ann), bea, cal, ann);
    }

    @Test
    void listingMembers_showsTheMembersAsTheyAreNow() {
        Player ann = ranked("Ann", 1);
        Club club = clubOf(ann);
        assertMembers(club, ann);
        ann.setName("Bea");
        ann.win();
        assertMembers(club, ann);
    }

    @Test
    void listingMembers_showsNobodyForAnEmptyClub() {
        ranked("Ann", 1);
        assertFalse(printed(clubOf()).contains("Person:"));
    }

    @Test
    void oneLineForEachMember_printsThoseLinesAndNoOthers() {
        Player ann = ranked("Ann", 1), bea = ranked("Bea", 2), cal = ranked("Cal", 3);
        assertEquals(lines(ann, bea, cal), printed(clubOf(ann, bea, cal)));
    }

    @Test
    void removingMembers_findsAMemberWhereverTheyStandOnce() {
        Player[] players = {ranked("Ann", 1), ranked("Bea", 1), ranked("Cal", 1), ranked("Dee", 1)};
        Club club = clubOf(players);
        for (int index : new int[] {1, 3, 0, 2}) {
            int id = players[index].getId();
            assertTrue(club.removeMemberById(id));
            assertFalse(club.removeMemberById(id));
        }
    }

    @Test
    void removingMembers_removesTheMemberWithThatIdAndKeepsTheOthersInOrder() {
        Player ann = ranked("Ann", 1), bea = ranked("Bea", 1);
        Player cal = ranked("Cal", 1), dee = ranked("Dee", 1);
        Club club = clubOf(dee, ann, cal, bea);
        club.removeMemberById(dee.getId());
        assertMembers(club, ann, cal, bea);
    }

    @Test
    void removingMembers_removesNobodyWhenNoMemberHasTheId() {
        Player ann = ranked("Ann", 1), bea = ranked("Bea", 1), cal = ranked("Cal", 1);
        Club club = clubOf(bea, cal);
        for (int id : new int[] {ann.getId(), 0, -1, 99}) assertFalse(club.removeMemberById(id));
        assertMembers(club, bea, cal);
    }

    @Test
    void removingMembers_removesNobodyFromAnEmptyClub() {
        assertFalse(clubOf().removeMemberById(1));
    }

    @Test
    void highestRankedPlayer_isFoundFirstInTheMiddleOrLast() {
        Player low = ranked("Ann", 2), middle = ranked("Bea", 9), top = ranked("Cal", 10);
        assertBest(top, clubOf(top, low, middle));
        assertBest(top, clubOf(low, top, middle));
        assertBest(top, clubOf(middle, low, top));
    }

    @Test
    void highestRankedPlayer_isTheLatestToJoinAmongEquals() {
        Player ann = ranked("Ann", 5), bea = ranked("Bea", 5), cal = ranked("Cal", 5);
        assertBest(bea, clubOf(cal, ann, bea, ranked("Dee", 1)));
    }

    @Test
    void highestRankedPlayer_mayHaveARankingOf0() {
        Player ann = ranked("Ann", 0);
        assertBest(ann, clubOf(ann));
    }

    @Test
    void highestRankedPlayer_isNobodyInAnEmptyClub() {
        assertBest(null, clubOf());
    }

    @Test
    void highestRankedPlayer_followsTheGamesPlayedSinceJoining() {
        Player ann = new Player("Ann", 36, 3, 3), bea = new Player("Bea", 37, 4, 4);
        Club club = clubOf(ann, bea);
        assertBest(bea, club);
        ann.win();
        ann.win();
        assertBest(ann, club);
    }

    @Test
    void severalClubs_haveTheirOwnMembers() {
        Player ann = ranked("Ann", 9), bea = ranked("Bea", 1);
        Club first = clubOf(ann), second = clubOf(bea);
        assertBest(ann, first);
        assertBest(bea, second);
    }

    @Test
    void severalClubs_mayShareAPlayerWhoLeavesOneAndStaysInTheOther() {
        Player ann = ranked("Ann", 9), bea = ranked("Bea", 1);
        Club first = clubOf(ann, bea), second = clubOf(ann, bea);
        first.removeMemberById(ann.getId());
        assertBest(bea, first);
        assertBest(ann, second);
    }

    @Test
    void clubLife_followsALongRunOfJoiningLeavingAndPlaying() throws IOException {
        int[][] scores = {{3, 3}, {4, 2}, {5, 3}, {4, 4}, {6, 7}, {2, 2}};
        Player[] players = new Player[6];
        int[] ids = new int[6], rankings = new int[6];
        for (int i = 0; i < 6; i++) {
            players[i] = new Player(i % 2 == 1 ? "Ann" : "Bea", 40 - i, scores[i][0], scores[i][1]);
            ids[i] = players[i].getId();
            rankings[i] = players[i].getRanking();
        }
        Club[] clubs = {clubOf(), clubOf()};
        List<List<Integer>> rolls = List.of(new ArrayList<>(), new ArrayList<>());
        for (String step : data("club-life.txt").split("\n")) {
            String[] words = step.split(" ");
            Integer i = Integer.valueOf(words[1]);
            Club club = clubs[Integer.parseInt(words[2])];
            List<Integer> members = rolls.get(Integer.parseInt(words[2]));
            if (!words[0].equals("move")) {
                if (words[0].equals("win")) players[i].win();
                else players[i].lose();
                rankings[i] = players[i].getRanking();
            } else if (members.remove(i)) {
                assertTrue(club.removeMemberById(ids[i]));
            } else {
                club.addMember(players[i]);
                members.add(i);
            }
            int best = -1;
            for (int member : members) {
                if (best < 0 || rankings[member] >= rankings[best]) best = member;
            }
            assertBest(best < 0 ? null : players[best], club);
        }
    }

    @Test
    void clubLife_ranksByRankingAloneWithoutDisturbingTheOrder() {
        Player ann = ranked("Ann", 0), bea = ranked("Bea", 0), cal = ranked("Cal", 0);
        assertBest(bea, clubOf(cal, ann, bea));
        Player fewerWins = new Player("Dee", 20, 8, 8), moreWins = new Player("Eve", 60, 9, 3);
        Player[] members = {fewerWins, moreWins, ann, new Player("Fay", 70, 11, 6)};
        Club club = clubOf(members);
        assertBest(moreWins, club);
        assertMembers(club, members);
    }

    @Test
    void clubLife_tellsNamesakesApartAndPutsSomeoneWhoComesBackAtTheEnd() {
        Player first = ranked("Ann", 3), second = ranked("Ann", 3);
        Club club = clubOf(first, second);
        assertTrue(club.removeMemberById(second.getId()));
        assertMembers(club, first);
        assertTrue(club.removeMemberById(first.getId()));
        assertBest(null, club);
        Player third = ranked("Ann", 3);
        assertEquals(second.getId() + 1, third.getId());
        for (Player player : List.of(second, third, first)) club.addMember(player);
        assertMembers(club, second, third, first);
        assertBest(first, club);
    }

    @Test
    void clubLife_holdsOverAHundredMembersWithIdsInTheHundreds() {
        List<Player> everyone = new ArrayList<>();
        for (int i = 0; i < 258; i++) everyone.add(ranked("Ann", i));
        Player[] members = everyone.subList(157, 258).toArray(new Player[0]);
        Club club = clubOf(members);
        assertBest(members[100], club);
        assertTrue(club.removeMemberById(members[100].getId()));
        assertBest(members[99], club);
        assertTrue(club.removeMemberById(members[0].getId()));
    }
}
