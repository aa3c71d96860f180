package dev.tripcount.profile.filter;

import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.text.Wildcards;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A way to look at a profile. A pattern is a part of a name, a file or a binary, in any case. In it, * is any text, and | means or.
 *
 * @param focus keeps the stacks that hold a frame which fits; empty for all
 * @param hide charges the frames that fit to their callers
 * @param fold charges library code to the project's code that called it
 * @param ownCode the project's patterns for what is its own
 */
public record Filter(Grouping group, String focus, String hide, boolean fold, List<String> ownCode) {
    public boolean active() {
        return group != Grouping.FUNCTION || movesWork();
    }

    boolean movesWork() {
        return fold || !focus.isEmpty() || !hide.isEmpty();
    }

    boolean focuses(Symbol function) {
        return focus.isEmpty() || fits(focus, function);
    }

    boolean hides(Symbol function) {
        return fits(hide, function);
    }

    private static boolean fits(String patterns, Symbol function) {
        return !patterns.isEmpty()
                && Stream.of(patterns.toLowerCase(Locale.ROOT).split("\\|"))
                        .map(String::strip)
                        .filter(pattern -> !pattern.isEmpty())
                        .anyMatch(pattern -> Stream.of(function.name(), function.file(), function.object())
                                .filter(Objects::nonNull)
                                .anyMatch(
                                        text -> Wildcards.matches("*" + pattern + "*", text.toLowerCase(Locale.ROOT))));
    }
}
