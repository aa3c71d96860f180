package dev.tripcount.review.cause;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.regression.Explanation;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.diff.source.LineChange;
import dev.tripcount.diff.source.LineMap;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.review.Finding;
import dev.tripcount.run.Run;
import dev.tripcount.run.lines.AnnotatedRun;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.source.MatchedSources;
import dev.tripcount.run.source.SourceEdits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the lines of a finding's function, and of the callers that explain it, against those of its base. */
final class CauseSearch {
    record Side(Run run, RunView view, AnnotatedRun annotated) {
        Comparison.Side compared() {
            return view.side(requireNonNullElse(run.labels().work(), 1.0));
        }
    }

    private final Finding finding;
    private final @Nullable Side base;
    private final Side head;
    private final Edits edits;
    private final boolean exact;
    private final boolean inclusive;

    /** @param base null unless both runs have sources */
    CauseSearch(Finding finding, @Nullable Side base, Side head) {
        this.finding = finding;
        this.base = base;
        this.head = head;
        MatchedSources before = base == null ? null : base.annotated().sources();
        MatchedSources after = head.annotated().sources();
        this.edits = before == null || after == null ? Edits.UNKNOWN : SourceEdits.of(before, after);
        this.exact = head.run().measure().effectiveAccuracy() == Accuracy.EXACT;
        // A sampled finding names the project's function even where the samples are in a library under it.
        this.inclusive =
                (finding.inclusive() || !exact) && head.annotated().lines().hasTotals();
    }

    Cause cause() {
        List<FunctionLineChanges> diffs = new ArrayList<>(diffs(requireNonNull(finding.functionKey()), false));
        finding.explanations().stream()
                .filter(reason -> reason.kind() == Explanation.Kind.CALLER
                        && !reason.location().equals(finding.functionKey()))
                .map(Explanation::location)
                .distinct()
                .forEach(caller -> diffs.addAll(diffs(caller, true)));
        List<String> warnings = Stream.concat(Stream.of(head), Stream.ofNullable(base))
                .flatMap(side -> side.annotated().warnings().stream())
                .distinct()
                .toList();
        String unit = head.annotated().lines().costed() ? head.run().measure().weightUnit() : "executions";
        return Cause.of(
                diffs,
                exact ? unit : null,
                inclusive,
                diffs.stream().allMatch(diff -> diff.map() != null) ? List.of() : warnings);
    }

    private List<FunctionLineChanges> diffs(String functionKey, boolean caller) {
        FunctionCounts function = head.view().profile().function(functionKey);
        if (function == null) {
            return List.of();
        }
        String identity = head.compared().key(function);
        Map<String, NavigableMap<Integer, Double>> after = figures(head, head.compared(), identity);
        Map<String, NavigableMap<Integer, Double>> before =
                base == null ? Map.of() : figures(base, base.compared().inKeysOf(head.compared()), identity);
        List<FunctionLineChanges> diffs = new ArrayList<>();
        after.forEach((file, now) -> {
            String was = earlierFile(file, before.keySet(), after.size());
            boolean fits = Boolean.TRUE.equals(head.annotated().fits(file));
            boolean baseFits = base == null
                    || was == null
                    || Boolean.TRUE.equals(base.annotated().fits(was));
            LineMap map = fits && baseFits ? edits.between(was, file) : null;
            String path = head.annotated().name(file);
            List<String> text =
                    fits ? requireNonNull(head.annotated().sources()).text(path) : null;
            int start =
                    file.equals(function.symbol().file()) && function.symbol().line() <= now.firstKey()
                            ? function.symbol().line()
                            : 0;
            diffs.add(new FunctionLineChanges(
                    function.name(),
                    caller,
                    path,
                    LineChange.of(start, before.getOrDefault(was == null ? "" : was, new TreeMap<>()), now, map),
                    text,
                    map));
        });
        return diffs;
    }

    /** A build's folder may differ, and a function that is in one file only may have moved to another. */
    private @Nullable String earlierFile(String file, Set<String> earlier, int filesNow) {
        String path = head.annotated().name(file);
        return Stream.concat(
                        earlier.stream()
                                .filter(was -> was.equals(file)
                                        || requireNonNull(base)
                                                .annotated()
                                                .name(was)
                                                .equals(path)),
                        earlier.stream()
                                .filter(was -> SourceLine.fileName(was).equals(SourceLine.fileName(file))
                                        || (earlier.size() == 1 && filesNow == 1)))
                .findFirst()
                .orElse(null);
    }

    /** By file and line. One function may be several in a profile, such as f and f.part.0, or py-spy's f on each line. */
    private Map<String, NavigableMap<Integer, Double>> figures(Side side, Comparison.Side keys, String identity) {
        double divisor = exact ? keys.work() : Math.max(1, side.run().totalWeight());
        Map<String, NavigableMap<Integer, Double>> figures = new TreeMap<>();
        List<FunctionCounts> functions = side.view().profile().functions();
        for (int i = 0; i < functions.size(); i++) {
            for (FunctionLines group : keys.key(i).equals(identity)
                    ? side.annotated().lines().of(functions.get(i).key())
                    : List.<FunctionLines>of()) {
                for (LineCost line : group.lines()) {
                    long weight = inclusive ? line.weightWithCalls() : line.weight();
                    figures.computeIfAbsent(group.file(), file -> new TreeMap<>())
                            .merge(line.line(), (double) Math.max(0, weight) / divisor, Double::sum);
                }
            }
        }
        return figures;
    }
}
