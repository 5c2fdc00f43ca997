/** Players, in the order in which they joined. */
public class Club {
    public Club() {
        // TODO: start with no members.
    }

    public void addMember(Player player) {
        throw new UnsupportedOperationException("Write addMember");
    }

    public boolean removeMemberById(int id) {
        throw new UnsupportedOperationException("Write removeMemberById");
    }

    public Player getHighestRankedPlayer() {
        throw new UnsupportedOperationException("Write getHighestRankedPlayer");
    }

    public void printMembers() {
        throw new UnsupportedOperationException("Write printMembers");
    }
}
