package dev.tripcount.review;

import dev.tripcount.profile.text.Words;
import dev.tripcount.rule.Advisory;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.rule.TestChange;
import dev.tripcount.rule.Total;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import dev.tripcount.web.Problem;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of checking a run against its baseline, as pages and the API show it.
 *
 * @param runs the repeats that were checked together
 * @param baselineRuns the newest first
 * @param total null if nothing was compared
 * @param tests the compared tests that changed most
 * @param rises functions that rose beyond their noise, and fail nothing
 * @param muted findings that a mute keeps out of the verdict
 * @param conclusive false if there was too little data to show a regression of ordinary size
 */
public record Check(
        String run,
        Verdict verdict,
        Instant checkedAt,
        List<String> runs,
        List<String> baselineRuns,
        RegressionRules thresholds,
        @Nullable Total total,
        List<TestChange> tests,
        List<Finding> findings,
        List<Finding> rises,
        List<Finding> muted,
        List<Finding> improvements,
        List<Advisory> advisories,
        List<String> notes,
        @Nullable Double smallestVisible,
        boolean conclusive) {

    /** Combines the checks of an upload's metrics. The runs, baseline, thresholds, total and tests are the first check's. */
    public static Check join(List<Run> runs, List<Check> checks) {
        Check first = checks.get(0);
        if (checks.size() == 1) {
            return first;
        }
        List<String> metrics = runs.stream().map(Run::metricName).toList();
        return new Check(
                first.run(),
                Verdict.join(checks.stream().map(Check::verdict).toList()),
                first.checkedAt(),
                first.runs(),
                first.baselineRuns().isEmpty()
                        ? checks.stream()
                                .flatMap(check -> check.baselineRuns().stream())
                                .distinct()
                                .toList()
                        : first.baselineRuns(),
                first.thresholds(),
                first.total(),
                first.tests(),
                all(metrics, checks, Check::findings, Finding::inMetric)
                        .sorted(Comparator.comparing(finding -> finding.state() != Finding.State.OPEN))
                        .toList(),
                all(metrics, checks, Check::rises, Finding::inMetric).toList(),
                all(metrics, checks, Check::muted, Finding::inMetric).toList(),
                all(metrics, checks, Check::improvements, Finding::inMetric).toList(),
                checks.stream()
                        .flatMap(check -> check.advisories().stream())
                        .distinct()
                        .toList(),
                all(
                                metrics,
                                checks,
                                Check::notes,
                                (note, metric) -> checks.stream()
                                                .allMatch(check -> check.notes().contains(note))
                                        ? note
                                        : labelled(metric, note))
                        .distinct()
                        .toList(),
                checks.stream()
                        .map(Check::smallestVisible)
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .orElse(null),
                checks.stream().allMatch(Check::conclusive));
    }

    private static <T> Stream<T> all(
            List<String> metrics, List<Check> checks, Function<Check, List<T>> part, BiFunction<T, String, T> label) {
        return IntStream.range(0, checks.size())
                .boxed()
                .flatMap(i -> part.apply(checks.get(i)).stream().map(item -> label.apply(item, metrics.get(i))));
    }

    /** For a caller that acts on a verdict. Released scripts try again after a 503, and fail on a verdict that they do not know. */
    public static void refusePending(List<Check> checks) {
        checks.stream()
                .filter(check -> check.verdict() == Verdict.PENDING)
                .findFirst()
                .ifPresent(pending -> {
                    throw Problem.unavailable("There is no verdict yet. " + String.join(" ", pending.notes()));
                });
    }

    static String labelled(String metric, String sentence) {
        return "In " + metric + ": " + sentence;
    }

    public List<Finding> open() {
        return findings.stream()
                .filter(finding -> finding.state() == Finding.State.OPEN)
                .toList();
    }

    /** The verdict in one sentence, without a full stop. The counts are of findings that were merged across metrics. */
    public String headline(long open, long accepted) {
        String against = "against " + Words.count(baselineRuns.size(), "baseline run");
        return switch (verdict) {
            case REGRESSED -> Words.count(open, "regression") + " " + against;
            case PASS ->
                (accepted > 0
                                ? Words.count(accepted, "accepted finding") + ", and no other regression "
                                : "No new regression ")
                        + against;
            case INCONCLUSIVE -> "A slowdown could have gone unseen, " + against;
            case NO_BASELINE -> "Nothing to compare with yet";
            case INCOMPLETE -> "Waiting for shards";
            case PENDING -> "Being checked";
        };
    }
}
