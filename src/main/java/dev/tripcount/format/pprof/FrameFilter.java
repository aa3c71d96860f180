package dev.tripcount.format.pprof;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A profile's drop_frames and keep_frames: regular expressions, from the file, that name frames to cut stacks at. */
final class FrameFilter {
    private static final long MOST_STEPS = 500_000_000;

    private final @Nullable Pattern drop;
    private final Pattern keep;
    private long steps;

    FrameFilter(String drop, String keep) {
        try {
            this.drop = drop.isEmpty() ? null : Pattern.compile(drop);
            this.keep = Pattern.compile(keep);
        } catch (PatternSyntaxException wrong) {
            throw Tables.broken("its drop_frames or keep_frames is not a regular expression");
        }
    }

    boolean drops(String name) {
        int arguments = name.indexOf('(', 1);
        Metered plain =
                new Metered(arguments < 0 || name.charAt(arguments - 1) == '.' ? name : name.substring(0, arguments));
        return drop != null
                && drop.matcher(plain).matches()
                && !keep.matcher(plain).matches();
    }

    /** Counts the matcher's steps, since a hostile expression could backtrack for ever. */
    private final class Metered implements CharSequence {
        private final String text;

        Metered(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++steps > MOST_STEPS) {
                throw Tables.broken("its drop_frames expression takes too long to match");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
