package dev.tripcount.collector.runtime;

/** A statement as a finding shows it: without its literals, which may be secret, its comments and its list of columns. */
public final class SqlText {
    private static final int LONGEST = 400;

    /** An ORM's list of columns can take up all of this. */
    private static final int MOST_READ = 20_000;

    private final String sql;
    private final StringBuilder out = new StringBuilder();
    private int at;

    private SqlText(String sql) {
        this.sql = sql;
    }

    public static String of(String sql) {
        SqlText text = new SqlText(sql);
        while (text.at < sql.length() && text.out.length() < MOST_READ) {
            text.next();
        }
        String plain = withoutColumns(text.out.toString().strip());
        return plain.length() > LONGEST ? plain.substring(0, LONGEST).concat("…") : plain;
    }

    private void next() {
        char first = sql.charAt(at);
        int tagEnd = first == '$' ? wordEnd(at + 1) : at;
        if (first == '\'') {
            literal(quoteEnd());
        } else if (first == '$' && sql.startsWith("$", tagEnd)) {
            literal(after(sql.substring(at, tagEnd + 1), tagEnd + 1));
        } else if (first == '?') {
            literal(at + 1);
        } else if (Character.isDigit(first)) {
            int whole = wordEnd(at);
            literal(sql.startsWith(".", whole) ? wordEnd(whole + 1) : whole);
        } else if (sql.startsWith("/*", at)) {
            space(after("*/", at + 2));
        } else if (sql.startsWith("--", at)) {
            space(after("\n", at));
        } else if (first <= ' ') {
            space(at + 1);
        } else {
            int end = Math.max(at + 1, wordEnd(at));
            out.append(sql, at, end);
            at = end;
        }
    }

    private int wordEnd(int from) {
        int end = from;
        while (end < sql.length() && (Character.isLetterOrDigit(sql.charAt(end)) || sql.charAt(end) == '_')) {
            end++;
        }
        return end;
    }

    private int after(String closing, int from) {
        int found = sql.indexOf(closing, from);
        return found < 0 ? sql.length() : found + closing.length();
    }

    /** Only some databases let a backslash escape a quote. It is taken to, where a letter or a digit follows. */
    private int quoteEnd() {
        int end = after("'", at + 1);
        while (sql.startsWith("'", end) || (sql.startsWith("\\", end - 2) && wordEnd(end) > end)) {
            end = after("'", sql.startsWith("'", end) ? end + 1 : end);
        }
        return end;
    }

    /** A list of literals is one, so that its length does not make another statement. */
    private void literal(int end) {
        at = end;
        int comma = out.length() - (endsWith(" ", out.length()) ? 1 : 0);
        if (endsWith("?,", comma)) {
            out.setLength(comma - 1);
        } else {
            out.append('?');
        }
    }

    private void space(int end) {
        at = end;
        out.append(endsWith(" ", out.length()) ? "" : " ");
    }

    private boolean endsWith(String text, int end) {
        return end >= text.length() && out.indexOf(text, end - text.length()) == end - text.length();
    }

    private static String withoutColumns(String plain) {
        int depth = 0;
        boolean several = false;
        for (int i = 0; i < plain.length() && plain.regionMatches(true, 0, "select ", 0, 7); i++) {
            depth += plain.charAt(i) == '(' ? 1 : plain.charAt(i) == ')' ? -1 : 0;
            several |= depth == 0 && plain.charAt(i) == ',';
            if (depth == 0 && plain.regionMatches(true, i, " from ", 0, 6)) {
                return several ? plain.substring(0, 7).concat("…").concat(plain.substring(i)) : plain;
            }
        }
        return plain;
    }
}
