package dev.tripcount.review.cause;

import dev.tripcount.diff.source.LineChange;
import dev.tripcount.diff.source.LineMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One function's lines in one file, in a head run and in its base.
 *
 * @param text of the head's whole file; null unless its sources have it
 * @param map null unless both runs' sources have it
 * @param leads null unless it has both, or for a definition, which is a lead by itself
 */
record FunctionLineChanges(
        String function,
        Role role,
        String path,
        List<LineChange> lines,
        @Nullable List<String> text,
        @Nullable LineMap map,
        @Nullable Leads leads) {
    enum Role {
        /** The function that rose. */
        OWN,
        /** A caller whose own lines may have risen with it. */
        CALLER,
        /** A caller for which only source edits matter, not rises. */
        CHANGED_CALLER,
        /** A changed constant or field that the function uses. */
        DEFINITION
    }

    /** Whether a line has code that the base did not, and the evidence leads to it. */
    boolean hasNewCode(LineChange line) {
        return role == Role.DEFINITION || (leads != null && !line.removed() && leads.toNewCode(line.line()));
    }

    boolean isBelowRemovedCode(LineChange line) {
        return leads != null && !line.removed() && leads.toCodeRemovedAbove(line.line());
    }

    boolean hasLead() {
        return lines.stream().anyMatch(line -> hasNewCode(line) || isBelowRemovedCode(line));
    }

    boolean countsRise(LineChange line) {
        return role != Role.CHANGED_CALLER && line.rise() > 0;
    }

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
