package dev.tripcount.source.lines;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.lines.LineCost;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One source file, with a run's figures for its lines.
 *
 * @param name its path in the sources; failing that, the profile's name for it
 * @param files the profile's names for it
 * @param text null unless the sources have it
 * @param candidates the paths that fit equally well
 */
public record AnnotatedFile(
        String name,
        List<String> files,
        @Nullable List<String> text,
        NavigableMap<Integer, LineCost> costs,
        List<String> candidates) {
    /** Every line of its text, and any other that has figures. */
    int[] lineNumbers() {
        return IntStream.concat(
                        IntStream.rangeClosed(1, length()),
                        costs.tailMap(length(), false).keySet().stream().mapToInt(line -> line))
                .toArray();
    }

    int length() {
        return text == null ? 0 : text.size();
    }

    LineCost cost(int line) {
        LineCost cost = costs.get(line);
        return cost == null ? new LineCost(line, Counts.UNKNOWN, Counts.UNKNOWN, Counts.UNKNOWN) : cost;
    }

    @Nullable
    String text(int line) {
        return text == null || line > text.size() ? null : text.get(line - 1);
    }
}
