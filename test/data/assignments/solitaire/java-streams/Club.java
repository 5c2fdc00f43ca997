import java.util.*;
import java.util.stream.Collectors;

class Club {
    private final Map<Integer, Player> byId = new LinkedHashMap<>();

    boolean addMember(Player p) { return byId.putIfAbsent(p.getId(), p) == null; }
    boolean removeMemberById(int id) { return byId.remove(id) != null; }

    Player getHighestRankedPlayer() {
        return byId.values().stream().reduce((a, b) -> a.compareTo(b) > 0 ? a : b).orElse(null);
    }

    void printMembers() {
        System.out.println(byId.values().stream().map(Object::toString).collect(Collectors.joining("\r\n")));
    }
}
