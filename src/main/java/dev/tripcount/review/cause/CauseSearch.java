package dev.tripcount.review.cause;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.Basis;
import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.FunctionChange;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.diff.source.LineChange;
import dev.tripcount.diff.source.LineMap;
import dev.tripcount.profile.CallGraph;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.review.Finding;
import dev.tripcount.review.cause.FunctionLineChanges.Role;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.measurement.ComparedRuns;
import dev.tripcount.review.measurement.RunContents;
import dev.tripcount.rule.Explanation;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunView;
import dev.tripcount.source.MatchedSources;
import dev.tripcount.source.SourceEdits;
import dev.tripcount.source.lines.AnnotatedRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the lines of a finding's function, and of the callers that may explain it, between base and head. */
final class CauseSearch {
    private static final int MOST_FOR_A_TOTAL = 3;
    private static final int MOST_CALLERS = 40;
    private static final int DEEPEST_CALLER = 4;

    private record Side(Run run, RunView view, AnnotatedRun annotated) {
        Side(Run run, RunContents contents) {
            this(run, contents.view(run), contents.annotated(run));
        }

        Comparison.Side compared() {
            return view.side(requireNonNullElse(run.labels().work(), 1.0));
        }
    }

    private final Finding finding;
    private final @Nullable Side base;
    private final Side head;
    private final Edits edits;
    private final boolean shares;
    private final boolean inclusive;
    private final @Nullable FunctionFigures before;
    private final FunctionFigures after;
    private final @Nullable FunctionFigures beforeWithCalls;
    private final FunctionFigures afterWithCalls;

    static boolean mayHaveLines(Finding finding) {
        return finding.kind() == Finding.Kind.TOTAL
                || (finding.kind() == Finding.Kind.FUNCTION && finding.functionKey() != null);
    }

    /** @param base null unless both runs have sources */
    static Cause find(Finding finding, @Nullable Run base, Run head, RunContents contents) {
        if (base == null) {
            return finding.kind() == Finding.Kind.TOTAL
                    ? Cause.UNKNOWN
                    : new CauseSearch(finding, null, new Side(head, contents)).cause();
        }
        ComparedRuns both = ComparedRuns.of(base, head, finding.tests(), contents);
        return new CauseSearch(finding, new Side(both.base(), contents), new Side(both.head(), contents)).cause();
    }

    private CauseSearch(Finding finding, @Nullable Side base, Side head) {
        this.finding = finding;
        this.base = base;
        this.head = head;
        MatchedSources was = base == null ? null : base.annotated().sources();
        MatchedSources now = head.annotated().sources();
        this.edits = was == null || now == null ? Edits.UNKNOWN : SourceEdits.of(was, now);
        this.shares = head.run().measure().estimated() && finding.kind() == Finding.Kind.FUNCTION;
        // If the work is in a library or a callee, only inclusive cost shows which line caused it.
        this.inclusive = (finding.inclusive() || shares || !finding.callees().isEmpty())
                && head.annotated().lines().hasTotals();
        Comparison.Side baseKeys = base == null ? null : base.compared().inKeysOf(head.compared());
        this.before = base == null || baseKeys == null ? null : figures(base, baseKeys, inclusive);
        this.after = figures(head, head.compared(), inclusive);
        this.beforeWithCalls = inclusive || base == null || baseKeys == null ? before : figures(base, baseKeys, true);
        this.afterWithCalls = inclusive ? after : figures(head, head.compared(), true);
    }

    private FunctionFigures figures(Side side, Comparison.Side keys, boolean withCalls) {
        return new FunctionFigures(
                keys,
                side.annotated(),
                withCalls ? LineCost::weightWithCalls : LineCost::weight,
                shares ? Math.max(1, side.run().totalWeight()) : keys.work());
    }

    private Cause cause() {
        List<String> own = finding.functionKey() == null ? largestRises() : List.of(finding.functionKey());
        List<String> explaining = finding.explanations().stream()
                .filter(reason -> reason.kind() == Explanation.Kind.CALLER && !own.contains(reason.location()))
                .map(Explanation::location)
                .distinct()
                .toList();
        List<FunctionLineChanges> diffs = new ArrayList<>();
        own.forEach(function -> diffs.addAll(diffs(function, Role.OWN)));
        // With calls included, a caller's line only repeats the rise of the function.
        explaining.forEach(caller -> diffs.addAll(diffs(caller, inclusive ? Role.CHANGED_CALLER : Role.CALLER)));
        if (base != null && diffs.stream().noneMatch(FunctionLineChanges::hasLead)) {
            List.copyOf(diffs).forEach(diff -> diffs.addAll(Definitions.changedFor(diff)));
            diffs.addAll(nearestChangedCallers(own));
        }
        List<String> warnings = Stream.concat(Stream.of(head), Stream.ofNullable(base))
                .flatMap(side -> side.annotated().warnings().stream())
                .distinct()
                .toList();
        String unit = head.annotated().lines().costed() ? head.run().measure().unitInWords() : "executions";
        return Cause.of(
                diffs,
                base != null,
                shares ? null : unit,
                inclusive,
                diffs.stream().allMatch(diff -> diff.map() != null) ? List.of() : warnings);
    }

    private List<String> largestRises() {
        return new Comparison(requireNonNull(base).compared(), head.compared())
                .functions(Basis.WEIGHT).stream()
                        .filter(change -> change.delta().doubleValue() > 0)
                        .sorted(Comparator.comparingDouble(
                                change -> -change.delta().doubleValue()))
                        .limit(MOST_FOR_A_TOTAL)
                        .map(FunctionChange::functionKey)
                        .toList();
    }

    /** An unchanged function may have been given more work by a changed caller. */
    private List<FunctionLineChanges> nearestChangedCallers(List<String> own) {
        List<FunctionCounts> functions = head.view().profile().functions();
        List<Integer> level =
                own.stream().map(key -> Keyed.indexOf(functions, key)).toList();
        Set<Integer> seen = new HashSet<>(level);
        List<FunctionLineChanges> changed = List.of();
        for (int depth = 0; depth < DEEPEST_CALLER && changed.isEmpty(); depth++) {
            level = level.stream()
                    .flatMap(callee -> head.view().analysis().callGraph().into(callee).stream())
                    .sorted(Comparator.comparingLong(edge -> -edge.strength()))
                    .map(CallGraph.Edge::caller)
                    .filter(seen::add)
                    .limit(MOST_CALLERS)
                    .toList();
            changed = level.stream()
                    .map(functions::get)
                    .filter(caller -> edits.touch(
                            requireNonNullElse(after.ownFile(head.compared().key(caller)), "")))
                    .flatMap(caller -> diffs(caller.key(), Role.CHANGED_CALLER).stream())
                    .filter(FunctionLineChanges::hasLead)
                    .toList();
        }
        return changed;
    }

    private List<FunctionLineChanges> diffs(String functionKey, Role role) {
        FunctionCounts function = head.view().profile().function(functionKey);
        if (function == null) {
            return List.of();
        }
        String identity = head.compared().key(function);
        String formerly = before == null ? identity : before.counterpart(identity, function, after);
        Map<String, NavigableMap<Integer, Double>> earlier = before == null ? Map.of() : before.of(formerly);
        List<FunctionLineChanges> diffs = new ArrayList<>();
        after.of(identity).forEach((file, now) -> {
            boolean ownFile = file.equals(after.ownFile(identity));
            String was = ownFile && before != null ? before.ownFile(formerly) : inlinedFrom(file, earlier.keySet());
            boolean fits = Boolean.TRUE.equals(head.annotated().fits(file));
            boolean baseFits = base == null
                    || was == null
                    || Boolean.TRUE.equals(base.annotated().fits(was));
            LineMap map = fits && baseFits ? edits.between(was, file) : null;
            String path = head.annotated().name(file);
            List<String> text =
                    fits ? requireNonNull(head.annotated().sources()).text(path) : null;
            int start = ownFile && function.symbol().line() <= now.firstKey()
                    ? function.symbol().line()
                    : 0;
            String baseFile = requireNonNullElse(was, "");
            List<LineChange> lines = LineChange.of(start, earlier.getOrDefault(baseFile, new TreeMap<>()), now, map);
            Leads leads = map == null || text == null || beforeWithCalls == null
                    ? null
                    : new Leads(
                            lines,
                            text,
                            map,
                            costlier(
                                    beforeWithCalls.of(formerly).getOrDefault(baseFile, new TreeMap<>()),
                                    requireNonNull(afterWithCalls.of(identity).get(file)),
                                    map,
                                    text,
                                    role));
            diffs.add(new FunctionLineChanges(function.name(), role, path, lines, text, map, leads));
        });
        return diffs;
    }

    /** The lines that hold a tenth of the finding's rise. In its own function, so do those that rose most. */
    private Set<Integer> costlier(
            Map<Integer, Double> was, Map<Integer, Double> now, LineMap map, List<String> text, Role role) {
        // The shares of a function that is most of the run hardly move, however slow it gets.
        double scale =
                shares && finding.after() > 0 ? Math.max(1, (finding.before() + finding.share()) / finding.after()) : 1;
        ToDoubleFunction<Integer> rise =
                line -> now.getOrDefault(line, 0.0) * scale - was.getOrDefault(map.toBase(line), 0.0);
        double whole = shares
                ? finding.share()
                : finding.withCallees()
                        .mapToDouble(it -> it.after() - it.before())
                        .sum();
        double largest = now.keySet().stream().mapToDouble(rise).max().orElse(0);
        double least = role == Role.OWN ? Math.min(whole / 10, largest / 2) : whole / 10;
        // Where lines do not have the cost of their calls, a caller's are those that name the function.
        String called = MergedFinding.nameOf(finding).replaceFirst("^.*[.:]", "");
        boolean byName = role != Role.OWN && !head.annotated().lines().hasTotals();
        return now.keySet().stream()
                .filter(line -> (rise.applyAsDouble(line) > 0 && rise.applyAsDouble(line) >= least)
                        || (byName && line <= text.size() && text.get(line - 1).contains(called + "(")))
                .collect(Collectors.toSet());
    }

    /** The base's name for a file, since the base may have been built in another folder. */
    private @Nullable String inlinedFrom(String file, Set<String> earlier) {
        String path = head.annotated().name(file);
        return Stream.concat(
                        earlier.stream()
                                .filter(was -> requireNonNull(base)
                                        .annotated()
                                        .name(was)
                                        .equals(path)),
                        earlier.stream().filter(was -> SourceLine.fileName(was).equals(SourceLine.fileName(file))))
                .findFirst()
                .orElse(null);
    }
}
