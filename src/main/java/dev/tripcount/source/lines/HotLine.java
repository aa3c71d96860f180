package dev.tripcount.source.lines;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.profile.text.Words;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of a run's heaviest lines, in one function.
 *
 * @param name its file's path in the sources; failing that, the profile's name for it
 * @param function null for a line outside any
 * @param text null unless the sources have it
 */
public record HotLine(
        String name,
        LineCost cost,
        @Nullable FunctionCounts function,
        @Nullable String text) {
    private static final int LONGEST_TEXT = 160;

    private record Found(FunctionLines group, LineCost cost) {}

    static List<HotLine> heaviest(AnnotatedRun run, Profile profile, List<FunctionLines> groups, int most) {
        SourceTexts texts = new SourceTexts(run);
        return groups.stream()
                .flatMap(group ->
                        group.lines().stream().filter(line -> line.weight() > 0).map(line -> new Found(group, line)))
                .sorted(Comparator.comparingLong(found -> -found.cost().weight()))
                .limit(most)
                .map(found -> {
                    String file = found.group().file();
                    String text = texts.at(new SourceLine(file, found.cost().line()));
                    return new HotLine(
                            run.name(file),
                            found.cost(),
                            profile.function(found.group().function()),
                            text == null ? null : Words.shortened(text, LONGEST_TEXT));
                })
                .toList();
    }

    public String label() {
        return new SourceLine(name, cost.line()).label();
    }
}
