package dev.tripcount.profile.text;

/** Patterns of names, in which only * is special. */
public final class Wildcards {
    private Wildcards() {}

    /** Taking each piece at its first place is enough, and never backtracks. */
    public static boolean matches(String pattern, String name) {
        String[] pieces = pattern.split("\\*", -1);
        String last = pieces[pieces.length - 1];
        int at = name.startsWith(pieces[0]) ? pieces[0].length() : -1;
        for (int i = 1; i < pieces.length - 1 && at >= 0; i++) {
            int found = name.indexOf(pieces[i], at);
            at = found < 0 ? -1 : found + pieces[i].length();
        }
        return pieces.length == 1
                ? name.equals(pattern)
                : at >= 0 && name.endsWith(last) && at <= name.length() - last.length();
    }
}
