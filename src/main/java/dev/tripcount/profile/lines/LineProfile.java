package dev.tripcount.profile.lines;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.location.SourceLine;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A run's figures for each line, by file and by function. */
public final class LineProfile {

    private final List<FunctionLines> groups;
    private final Map<String, List<FunctionLines>> byFile;
    private final Map<String, List<FunctionLines>> byFunction;
    private final Map<String, Long> weights = new HashMap<>();
    private final boolean costed;

    public LineProfile(Analysis analysis, List<FunctionLines> groups) {
        this.groups = groups;
        this.byFile = groups.stream().collect(Collectors.groupingBy(FunctionLines::file));
        this.byFunction = groups.stream().collect(Collectors.groupingBy(FunctionLines::function));
        this.costed = groups.stream().flatMap(group -> group.lines().stream()).anyMatch(line -> known(line.selfCost()));
        weigh(analysis);
    }

    /** A cost goes to the file of its line. Whatever is on no line goes to its function's. */
    private void weigh(Analysis analysis) {
        Profile profile = analysis.profile();
        groups.forEach(group -> weights.merge(group.file(), selfCost(group), Counts::addKnown));
        for (int i = 0; i < profile.functions().size(); i++) {
            FunctionCounts function = profile.functions().get(i);
            SourceLine start = SourceLine.of(function.symbol(), profile.measure());
            if (start != null) {
                long weight = analysis.ranking().weight(i);
                long onLines = of(function.key()).stream()
                        .mapToLong(LineProfile::selfCost)
                        .reduce(0, Counts::addKnown);
                weights.merge(start.file(), known(weight) ? Math.max(0, weight - onLines) : UNKNOWN, Counts::addKnown);
            }
        }
    }

    private static long selfCost(FunctionLines group) {
        return group.lines().stream().mapToLong(LineCost::selfCost).reduce(UNKNOWN, Counts::addKnown);
    }

    public List<FunctionLines> groups() {
        return groups;
    }

    /** Whether lines have costs, and not only counts. */
    public boolean costed() {
        return costed;
    }

    /** Whether lines have the cost of their calls. */
    public boolean hasTotals() {
        return groups.stream().flatMap(group -> group.lines().stream()).anyMatch(line -> known(line.totalCost()));
    }

    /** Every file that the run names, with its weight. */
    public Map<String, Long> files() {
        return Collections.unmodifiableMap(weights);
    }

    /** The last line of a file that has figures; 0 if none has. */
    public int lastLine(String file) {
        return byFile.getOrDefault(file, List.of()).stream()
                .mapToInt(group -> group.lines().get(group.lines().size() - 1).line())
                .max()
                .orElse(0);
    }

    public List<FunctionLines> of(String function) {
        return byFunction.getOrDefault(function, List.of());
    }

    /** The lines of one source file, which a profile may name in several ways. */
    public NavigableMap<Integer, LineCost> in(Collection<String> files) {
        NavigableMap<Integer, LineCost> lines = new TreeMap<>();
        for (String file : files) {
            byFile.getOrDefault(file, List.of())
                    .forEach(group -> group.lines().forEach(cost -> lines.merge(cost.line(), cost, LineCost::plus)));
        }
        return lines;
    }
}
