// Replace this file with your own from the string-list exercise.

/** A growing list of distinct strings that all have one length. */
public class FixdLenStringList {
    // Declare your fields here.

    /** Makes an empty list for strings of length len. */
    public FixdLenStringList(int len) {
    }

    /** Returns the length that every string in this list has. */
    public int getStringLength() {
        throw new UnsupportedOperationException("getStringLength is not written yet");
    }

    /** Returns string number x, counting from 0 in order of insertion. */
    public String getString(int x) {
        throw new UnsupportedOperationException("getString is not written yet");
    }

    /** Returns whether the list holds a string equal to key. */
    public boolean found(String key) {
        throw new UnsupportedOperationException("found is not written yet");
    }

    /** Appends entry, unless it has the wrong length or is in the list already. */
    public void addString(String entry) {
        throw new UnsupportedOperationException("addString is not written yet");
    }

    /** Removes a random entry and returns it. The list is not empty. */
    public String removeRandomString() {
        throw new UnsupportedOperationException("removeRandomString is not written yet");
    }
}
