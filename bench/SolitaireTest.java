import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

/** What an instructor might run today. It asks far less than the rubric does. */
class SolitaireTest {
    private final Player jane = new Player("Jane Austen", 23, 7, 3);
    private final Player spiro = new Player("Spiro Agnew", 76, 9, 8);
    private final Club club = new Club();

    @Test
    void aPersonHasADefaultName() {
        assertEquals("anon", new Person().getName());
    }

    @Test
    void aPersonPrints() {
        assertEquals("Person: Jane Austen is age: 23", new Person("Jane Austen", 23).toString());
    }

    @Test
    void idsCountUp() {
        assertEquals(jane.getId() + 1, spiro.getId());
    }

    @Test
    void aLossLowersTheRanking() {
        assertEquals(6, jane.getRanking());
        jane.lose();
        assertEquals(4, jane.getRanking());
    }

    @Test
    void anEmptyClubHasNoBest() {
        assertNull(club.getHighestRankedPlayer());
    }

    @Test
    void theBestCanLeave() {
        club.addMember(jane);
        club.addMember(spiro);
        assertSame(spiro, club.getHighestRankedPlayer());
        assertTrue(club.removeMemberById(spiro.getId()));
        assertSame(jane, club.getHighestRankedPlayer());
    }
}
