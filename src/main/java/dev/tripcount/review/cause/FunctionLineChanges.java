package dev.tripcount.review.cause;

import dev.tripcount.diff.source.LineChange;
import dev.tripcount.diff.source.LineMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One function's lines in one file, in a head run and in its base.
 *
 * @param caller false for the finding's own function
 * @param text of the head's whole file; null unless its sources have it
 * @param map null unless both runs' sources have it
 */
record FunctionLineChanges(
        String function,
        boolean caller,
        String path,
        List<LineChange> lines,
        @Nullable List<String> text,
        @Nullable LineMap map) {
    FindingLine describe(LineChange line) {
        return new FindingLine(
                path, line.line(), plain(line.before()), plain(line.after()), map == null ? null : line.touched());
    }

    private static @Nullable Number plain(@Nullable Double value) {
        if (value == null || value != Math.rint(value)) {
            return value;
        }
        return value.longValue();
    }
}
