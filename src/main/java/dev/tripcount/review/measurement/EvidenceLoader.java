package dev.tripcount.review.measurement;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.CommitRuns;
import dev.tripcount.diff.CommonTests;
import dev.tripcount.diff.Identity;
import dev.tripcount.diff.Weights;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.rule.Evidence;
import dev.tripcount.rule.RunTotals;
import dev.tripcount.rule.TestEvidence;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.Sections;
import dev.tripcount.run.store.WeightIndex;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads the weights of a commit's repeats and of its baseline, all under the keys of one repeat, the head. */
@Service
record EvidenceLoader(CommitRuns index, WeightIndex weights, Sections sections, RunViews views) {

    /**
     * The costs of each test that the head shares with its base. Null if neither has tests.
     *
     * @param baseline the newest first
     */
    @Nullable
    TestEvidence tests(Run base, Run head, List<String> repeats, List<String> baseline) {
        CommonTests common =
                commonTests(views.of(base).profile(), views.of(head).profile());
        if (common == null) {
            return null;
        }
        Function<String, CommitRun> runs = runs(repeats, baseline);
        Function<String, Double> work = id -> requireNonNullElse(runs.apply(id).work(), 1.0);
        Function<String, Profile> profile = id -> Stream.of(base, head)
                .filter(run -> run.id().equals(id))
                .map(run -> views.of(run).profile())
                .findFirst()
                .orElseGet(() -> Measurer.present(sections.withTests(id)));
        TestEvidence tests = new TestEvidence(views.of(head).side(work.apply(head.id())), common, baseline.size());
        baseline.forEach(id -> tests.addBaseline(profile.apply(id), work.apply(id)));
        repeats.forEach(id -> tests.addHead(profile.apply(id), work.apply(id)));
        return tests;
    }

    /** Null if the two are not compared test by test. */
    static @Nullable CommonTests commonTests(Profile base, Profile head) {
        // A collector that saw no test has lost them. Any other file may just have been sent unsplit.
        boolean byCollector = head.measure().format().equals(Measure.NATIVE);
        boolean unsplit = byCollector
                ? base.tests().isEmpty() && head.tests().isEmpty()
                : base.tests().isEmpty() || head.tests().isEmpty();
        return unsplit ? null : CommonTests.of(base.tests(), head.tests());
    }

    private Function<String, CommitRun> runs(List<String> repeats, List<String> baseline) {
        Map<String, CommitRun> runs =
                index
                        .withIds(Stream.concat(repeats.stream(), baseline.stream())
                                .distinct()
                                .toList())
                        .stream()
                        .collect(Collectors.toMap(CommitRun::id, run -> run));
        return id -> Measurer.present(Optional.ofNullable(runs.get(id)));
    }

    /** @param baseline the newest first */
    Evidence weights(Run head, List<String> repeats, List<String> baseline) {
        Function<String, CommitRun> runs = runs(repeats, baseline);
        Evidence evidence = new Evidence(head.measure(), baseline.size());
        Identity identity = new Identity(views.of(head).side(1));

        BiConsumer<String, BiConsumer<RunTotals, Weights>> read = (id, into) -> into.accept(
                runs.apply(id).runTotals(head.measure()),
                Measurer.present(weights.forCheck(id, head.measure(), identity)));
        for (int i = baseline.size() - 1; i >= 0; i--) {
            read.accept(baseline.get(i), evidence::addBaseline);
        }
        repeats.forEach(repeat -> read.accept(repeat, evidence::addHead));
        return evidence;
    }
}
