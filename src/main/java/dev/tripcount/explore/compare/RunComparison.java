package dev.tripcount.explore.compare;

import static dev.tripcount.profile.Counts.orNull;
import static java.util.Objects.requireNonNull;

import dev.tripcount.advice.web.RunAdvice;
import dev.tripcount.diff.Basis;
import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.FunctionChange;
import dev.tripcount.diff.FunctionDiff;
import dev.tripcount.diff.ShapeChange;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.explore.compare.Rankings.ShapeList;
import dev.tripcount.explore.flame.FlameGraph;
import dev.tripcount.explore.flame.FlameQuery;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RunAnswers;
import dev.tripcount.run.query.FilterQuery;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Problem;
import dev.tripcount.web.RowTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two runs for the compare page and API. */
public final class RunComparison {
    private static final int NAMED = 3;

    private final Run base;
    private final Run head;
    private final RunView before;
    private final RunView after;

    private final boolean filtered;
    private final boolean perWork;
    private final Rankings rankings;
    private final Comparison comparison;

    public RunComparison(Run base, Run head, RunViews views, Edits edits, FilterQuery filter) {
        this.filtered = filter.active();
        this.before = views.of(base, filter);
        this.after = views.of(head, filter);
        this.base = base;
        this.head = head;

        this.perWork = base.labels().work() != null
                && head.labels().work() != null
                && !base.labels().work().equals(head.labels().work());
        this.rankings = views.derived(
                Rankings.class,
                List.of(before, after),
                List.of(work(base), work(head), edits),
                () -> new Rankings(new Comparison(before.side(work(base)), after.side(work(head)), edits)));
        this.comparison = rankings.comparison();
    }

    private double work(Run run) {
        return perWork ? requireNonNull(run.labels().work()) : 1;
    }

    /** The query sorts the functions; it searches and pages every section. */
    public RunDifference difference(
            Basis by, ListQuery query, ListQuery shapeQuery, RunAdvice advice, RunAnswers answers) {
        List<Basis> available = Arrays.stream(Basis.values())
                .filter(basis -> basis == Basis.WEIGHT || comparison.knows(basis))
                .toList();
        if (!available.contains(by)) {
            throw Problem.unprocessable("These runs cannot be compared by " + Words.id(by)
                    + ", which one of them did not record, or not in the same unit. Compare them by weight.");
        }
        CompletableFuture<Listing<ShapeRow>> branches =
                CompletableFuture.supplyAsync(() -> rows(ShapeList.BRANCHES, shapeQuery));
        CompletableFuture<Listing<ShapeRow>> sites =
                branches.thenApply(done -> rows(ShapeList.INDIRECT_CALLS, shapeQuery));
        Listing<FunctionChange> functions = RowTable.of(
                        FunctionChange.class, rankings.functions(by), FunctionChange::function)
                .list(query);
        Map<String, Long> counts = new LinkedHashMap<>();
        for (FunctionChange.Kind kind : FunctionChange.Kind.values()) {
            counts.put(Words.id(kind), rankings.count(by, kind));
        }
        Listing<ShapeRow> hints = rows(ShapeList.HINTS, shapeQuery);
        Listing<ShapeRow> loops = rows(ShapeList.LOOPS, shapeQuery);
        FunctionDiff.Totals totals = rankings.totals(by);
        return new RunDifference(
                answers.of(base),
                answers.of(head),
                by,
                by.unit(head.measure()),
                perWork,
                available,
                notes(by),
                totals.before(),
                totals.after(),
                totals.overlap(),
                counts,
                functions,
                onlyOneRecords(Section.BRANCHES) ? null : branches.join(),
                onlyOneRecords(Section.LOOPS) ? null : loops,
                onlyOneRecords(Section.INDIRECT_CALLS) ? null : sites.join(),
                hints,
                rows(ShapeList.UNMATCHED, shapeQuery),
                Stream.of(Section.BRANCHES, Section.LOOPS, Section.INDIRECT_CALLS)
                        .filter(section -> !before.profile().records(section)
                                && !after.profile().records(section))
                        .map(Words::id)
                        .toList(),
                filtered ? List.of() : advice.payoffs(base, head, comparison));
    }

    private boolean onlyOneRecords(Section section) {
        return before.profile().records(section) != after.profile().records(section);
    }

    public List<FunctionChange> largestChanges(Basis by, int most) {
        return Listing.of(rankings.functions(by), ListQuery.first(most)).items();
    }

    List<LoopEvidence> longerLoops(String function) {
        return LoopEvidence.of(rankings.sites().loopMatches(), after.locations(), function);
    }

    /** Null unless both runs have stacks. */
    @Nullable
    FlameGraph flameGraph(FlameQuery query) {
        return comparison.bothRecord(Section.STACKS)
                        && before.profile().stacks().size()
                                        + after.profile().stacks().size()
                                > 0
                ? FlameGraph.overlaid(
                        new FlameGraph.Side(base, before, work(base)),
                        new FlameGraph.Side(head, after, work(head)),
                        query)
                : null;
    }

    private List<String> notes(Basis by) {
        List<String> notes = new ArrayList<>();
        if (perWork) {
            notes.add("Each run's counts are divided by its units of work: " + Words.number(work(base)) + " and "
                    + Words.number(work(head)) + ".");
        } else if ((base.labels().work() == null) != (head.labels().work() == null)) {
            notes.add("Only one of these runs says how much work it did, so their counts are compared as they stand.");
        }
        if (!base.series().equals(head.series())) {
            notes.add(
                    "These runs differ in project, workload, environment or format, so a change may not come from the code.");
        }
        if (by == Basis.TIME && head.measure().totalsAreCycles()) {
            notes.add("Total cycles include callees, so the total is that of the outermost functions."
                    + " They differ between identical runs. Weight is steadier.");
        } else if (Stream.of(base, head).anyMatch(run -> run.measure().estimated())) {
            notes.add("These weights are estimates, so a small change may be noise.");
        }
        if (!comparison.sharesThresholds()) {
            notes.add(
                    "These runs' projects have different thresholds, so both runs are compared with the default ones.");
        }
        notes.addAll(unknowns(by));
        return notes;
    }

    private List<String> unknowns(Basis by) {
        List<String> notes = new ArrayList<>();
        List<String> functions = rankings.totals(by).leftOut();
        if (!functions.isEmpty()) {
            notes.add("Left out " + Section.FUNCTIONS.counted(functions.size())
                    + " with a count that is unknown in one run or both: "
                    + functions.stream().limit(NAMED).map(Words::quoted).collect(Collectors.joining(", "))
                    + (functions.size() > NAMED ? " and others." : "."));
        }
        if (rankings.sitesLeftOut() > 0) {
            notes.add("Left out "
                    + Words.count(rankings.sitesLeftOut(), "branch, loop or call site", "branches, loops or call sites")
                    + " with a count that is unknown in one run or both.");
        }
        return notes;
    }

    private Listing<ShapeRow> rows(ShapeList list, ListQuery query) {
        return Listing.of(rankings.shapes(list, query.needle()), query).map(this::row);
    }

    private ShapeRow row(ShapeChange change) {
        FunctionCounts owner = (change.inHead() ? after : before).profile().functionOrOwner(change.location());
        return new ShapeRow(
                change.location(),
                owner == null ? null : owner.name(),
                owner == null ? null : owner.key(),
                change.inHead() ? head.id() : base.id(),
                change.change(),
                change.before(),
                change.after(),
                orNull(change.weight()),
                change.message());
    }
}
