package lists;

class FixdLenStringList {
    int strLength;
    String[] possibleTileValues = new String[1];
    int count;

    FixdLenStringList(int len) { strLength = len; }

    int getStringLength() { return strLength; }

    String getString(int x) { return x < 0 || x >= count ? null : possibleTileValues[x]; }

    Boolean found(String key) {
        System.out.println("looking for " + key);
        for (int i = 0; i < count; i++) if (key.compareTo(possibleTileValues[i]) == 0) return true;
        return false;
    }

    boolean addString(String entry) {
        if (found(entry) || entry.length() != strLength) {
            System.err.println("Not added");
            return false;
        }
        if (count == possibleTileValues.length) {
            possibleTileValues = java.util.Arrays.copyOf(possibleTileValues, 2 * count);
        }
        possibleTileValues[count++] = entry;
        return true;
    }

    String removeRandomString() {
        int at = (int) Math.round(Math.random() * (count - 1));
        String gone = possibleTileValues[at];
        System.arraycopy(possibleTileValues, at + 1, possibleTileValues, at, --count - at);
        return gone;
    }
}
