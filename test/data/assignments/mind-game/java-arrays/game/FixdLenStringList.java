package game;

import java.util.*;

public class FixdLenStringList {
    private final int strLength;
    private final LinkedList<String> values = new LinkedList<>();

    public FixdLenStringList(int len) { strLength = len; }
    public int getStringLength() { return strLength; }
    public String getString(int x) { return values.get(x); }
    public int size() { return values.size(); }
    public boolean found(String key) { return values.indexOf(key) >= 0; }
    public void addString(String entry) { if (entry.length() == strLength && !found(entry)) values.add(entry); }
    public String removeRandomString() { return values.remove((int) (Math.random() * size())); }
}
