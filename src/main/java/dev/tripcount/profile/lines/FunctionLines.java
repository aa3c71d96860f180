package dev.tripcount.profile.lines;

import dev.tripcount.profile.Keyed;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One function's lines in one file: its own, or one from which code was inlined into it.
 *
 * @param function its key; empty for lines outside any function, such as a macro's
 * @param lines in order
 */
public record FunctionLines(String function, String file, List<LineCost> lines) implements Keyed<FunctionLines> {
    public static final String NO_FUNCTION = "";

    @Override
    public String key() {
        return function + '\0' + file;
    }

    @Override
    public FunctionLines plus(FunctionLines other) {
        Map<Integer, LineCost> sum = new TreeMap<>();
        Stream.concat(lines.stream(), other.lines.stream())
                .forEach(cost -> sum.merge(cost.line(), cost, LineCost::plus));
        return new FunctionLines(function, file, List.copyOf(sum.values()));
    }
}
