package dev.tripcount.review.measurement;

import dev.tripcount.diff.Identity;
import dev.tripcount.diff.Weights;
import dev.tripcount.diff.regression.Evidence;
import dev.tripcount.diff.regression.RunTotals;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.review.baseline.SeriesRun;
import dev.tripcount.review.baseline.SeriesRuns;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.Sections;
import dev.tripcount.run.store.WeightIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Reads the weights of a commit's repeats and of its baseline, all under the keys of one repeat, the head. */
@Service
class EvidenceLoader {
    private final SeriesRuns series;
    private final WeightIndex weights;
    private final Sections sections;
    private final RunViews views;

    EvidenceLoader(SeriesRuns series, WeightIndex weights, Sections sections, RunViews views) {
        this.sections = sections;
        this.series = series;
        this.weights = weights;
        this.views = views;
    }

    /** Loads the weights of only the tests that the head shares with its base. */
    Evidence load(ComparedRuns compared, List<String> repeats, List<String> baseline) {
        Run head = compared.head();
        if (!compared.haveTests()) {
            return load(head, repeats, baseline);
        }
        Map<String, SeriesRun> runs = series.withIds(
                Stream.concat(repeats.stream(), baseline.stream()).toList());
        BiFunction<String, Weights, RunTotals> runTotals = (id, sum) -> RunTotals.of(
                head.measure(),
                Arrays.stream(sum.values()).sum(),
                null,
                Measurer.present(Optional.ofNullable(runs.get(id))).work());
        Evidence evidence = new Evidence(Accuracy.EXACT, baseline.size());
        TestEvidence history = tests(compared, compared.wholeBase());
        List<Weights> newestFirst = baseline.stream()
                .map(id -> history.add(Measurer.present(sections.withTests(id))))
                .toList();
        for (int i = baseline.size() - 1; i >= 0; i--) {
            evidence.addBaseline(runTotals.apply(baseline.get(i), newestFirst.get(i)), newestFirst.get(i));
        }
        for (String repeat : repeats) {
            Weights sum = tests(compared, compared.wholeHead()).add(Measurer.present(sections.withTests(repeat)));
            evidence.addHead(runTotals.apply(repeat, sum), sum);
        }
        return evidence;
    }

    /** @param baseline the newest first */
    List<String> changedTests(ComparedRuns compared, List<String> baseline) {
        if (!compared.haveTests()) {
            return List.of();
        }
        TestEvidence history = tests(compared, compared.wholeBase());
        List<Map<String, Long>> totals = new ArrayList<>();
        for (String id : baseline) {
            history.add(Measurer.present(sections.withTests(id)));
            totals.add(history.totals());
        }
        return ChangedTests.of(totals, tests(compared, compared.wholeHead()).totals());
    }

    /**
     * The test costs of one of the two runs. Functions are matched between the whole runs, since lambdas are
     * distinguished by their counts.
     */
    TestEvidence tests(ComparedRuns compared, Run run) {
        TestEvidence tests = new TestEvidence(views.of(compared.wholeHead()).side(1), compared.tests());
        tests.add(views.of(run).profile());
        return tests;
    }

    /** @param baseline the newest first */
    private Evidence load(Run head, List<String> repeats, List<String> baseline) {
        Map<String, SeriesRun> runs = series.withIds(
                Stream.concat(repeats.stream(), baseline.stream()).toList());
        Evidence evidence = new Evidence(head.measure().effectiveAccuracy(), baseline.size());
        Identity identity = new Identity(views.of(head).side(1));
        RunTotals own = SeriesRun.of(head).runTotals(head.measure());
        BiConsumer<String, BiConsumer<RunTotals, Weights>> read = (id, into) -> into.accept(
                Measurer.present(Optional.ofNullable(runs.get(id)))
                        .runTotals(head.measure())
                        .atPeriodOf(own),
                Measurer.present(weights.forCheck(id, head.measure(), identity)));
        for (int i = baseline.size() - 1; i >= 0; i--) {
            read.accept(baseline.get(i), evidence::addBaseline);
        }
        repeats.forEach(repeat -> read.accept(repeat, evidence::addHead));
        return evidence;
    }
}
