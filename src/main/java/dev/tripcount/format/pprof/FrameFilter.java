package dev.tripcount.format.pprof;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.tripcount.profile.ProfileException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A profile's drop_frames and keep_frames: Go's regular expressions, which never backtrack, that name frames to cut stacks at. */
final class FrameFilter {
    /** The compiler recurses, and writes out each repetition. pprof's own expressions have about 2,000 characters. */
    private static final int LONGEST = 20_000;

    private static final long MOST_STEPS = 2_000_000_000L;
    private static final Pattern REPETITION = Pattern.compile("\\{(?:\\d*,)?(\\d{1,4}),?\\}");

    private final @Nullable Pattern drop;
    private final Pattern keep;
    private final Map<String, Boolean> dropped = new HashMap<>();
    private long steps;

    FrameFilter(String drop, String keep) {
        this.drop = drop.isEmpty() ? null : compile(drop);
        this.keep = compile(keep);
    }

    private static Pattern compile(String expression) {
        double size = expression.length();
        for (var repetition = REPETITION.matcher(expression); size <= LONGEST && repetition.find(); ) {
            size *= Math.max(1, Integer.parseInt(repetition.group(1)));
        }
        if (size > LONGEST) {
            throw tooLarge();
        }
        try {
            return Pattern.compile(expression);
        } catch (PatternSyntaxException wrong) {
            throw Tables.broken("its drop_frames or keep_frames is not a regular expression");
        } catch (StackOverflowError deeplyNested) {
            throw tooLarge();
        }
    }

    boolean drops(String name) {
        int arguments = name.indexOf('(', 1);
        String plain = arguments < 0 || name.charAt(arguments - 1) == '.' ? name : name.substring(0, arguments);
        return drop != null && dropped.computeIfAbsent(plain, unknown -> matches(drop, plain) && !matches(keep, plain));
    }

    private boolean matches(Pattern pattern, String name) {
        steps += (long) pattern.programSize() * name.length();
        if (steps > MOST_STEPS) {
            throw Tables.broken("its drop_frames expression takes too long to match");
        }
        try {
            return pattern.matches(name);
        } catch (StackOverflowError deeplyNested) {
            throw tooLarge();
        }
    }

    private static ProfileException tooLarge() {
        return Tables.broken("its drop_frames or keep_frames expression is too large");
    }
}
