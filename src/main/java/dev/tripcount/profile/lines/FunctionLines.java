package dev.tripcount.profile.lines;

import java.util.List;

/**
 * One function's lines in one file: its own, or one from which code was inlined into it.
 *
 * @param function its key; empty for lines outside any function, such as a macro's
 * @param lines in order
 */
public record FunctionLines(String function, String file, List<LineCost> lines) {

    public static final String NO_FUNCTION = "";
}
