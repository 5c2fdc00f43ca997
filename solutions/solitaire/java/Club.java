import java.util.ArrayList;
import java.util.List;

/** Players, in the order in which they joined. */
public class Club {
    private final List<Player> members = new ArrayList<>();

    public void addMember(Player player) {
        members.add(player);
    }

    /** Returns whether someone was removed. */
    public boolean removeMemberById(int id) {
        for (int index = 0; index < members.size(); index++) {
            if (members.get(index).getId() == id) {
                members.remove(index);
                return true;
            }
        }
        return false;
    }

    /** Returns the latest to join among equals, or null for an empty club. */
    public Player getHighestRankedPlayer() {
        Player best = null;
        for (Player member : members) {
            if (best == null || member.getRanking() >= best.getRanking()) {
                best = member;
            }
        }
        return best;
    }

    public void printMembers() {
        for (Player member : members) {
            System.out.println(member);
        }
    }
}
