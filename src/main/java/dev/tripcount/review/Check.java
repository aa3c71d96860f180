package dev.tripcount.review;

import dev.tripcount.diff.regression.Advisory;
import dev.tripcount.diff.regression.RegressionRules;
import dev.tripcount.profile.Words;
import dev.tripcount.run.Run;
import dev.tripcount.run.Verdict;
import dev.tripcount.storage.Ids;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run's check, as it is stored and served.
 *
 * @param runs the repeats that were judged together
 * @param baselineRuns the newest first
 * @param muted findings that a mute keeps out of the verdict
 * @param conclusive false if the data was too little to have shown a regression of ordinary size
 */
public record Check(
        String run,
        Verdict verdict,
        Instant checkedAt,
        List<String> runs,
        List<String> baselineRuns,
        RegressionRules thresholds,
        List<Finding> findings,
        List<Finding> muted,
        List<Finding> improvements,
        List<Advisory> advisories,
        List<String> notes,
        @Nullable Double smallestVisible,
        boolean conclusive) {

    static Check without(Run run, Verdict verdict, RegressionRules rules, String why) {
        return new Check(
                run.id(),
                verdict,
                Ids.now(),
                List.of(run.id()),
                List.of(),
                rules,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(why),
                null,
                false);
    }

    /** The same check as that of one of its repeats. */
    Check of(String repeat) {
        return new Check(
                repeat,
                verdict,
                checkedAt,
                runs,
                baselineRuns,
                thresholds,
                findings,
                muted,
                improvements,
                advisories,
                notes,
                smallestVisible,
                conclusive);
    }

    /** The same check with its findings signed off afresh. */
    Check with(List<Finding> shown, List<Finding> hidden) {
        if (baselineRuns.isEmpty()) {
            return this;
        }
        Verdict quiet = conclusive || !shown.isEmpty() ? Verdict.PASS : Verdict.INCONCLUSIVE;
        boolean open = shown.stream().anyMatch(finding -> finding.state() == Finding.State.OPEN);
        return new Check(
                run,
                open ? Verdict.REGRESSED : quiet,
                checkedAt,
                runs,
                baselineRuns,
                thresholds,
                shown,
                hidden,
                improvements,
                advisories,
                notes,
                smallestVisible,
                conclusive);
    }

    Stream<Finding> all() {
        return Stream.concat(findings.stream(), muted.stream());
    }

    /** Whether a finding was made for this run's commit, and not handed down from an earlier one. */
    public boolean owns(Finding finding) {
        return runs.contains(finding.firstRun());
    }

    public List<Finding> open() {
        return findings.stream()
                .filter(finding -> finding.state() == Finding.State.OPEN)
                .toList();
    }

    /** The verdict in one sentence, without a final stop. */
    public String headline() {
        String against = "against " + Words.count(baselineRuns.size(), "baseline run");
        long accepted = findings.stream()
                .filter(finding -> finding.state() == Finding.State.ACCEPTED)
                .count();
        return switch (verdict) {
            case REGRESSED -> Words.count(open().size(), "regression") + " " + against;
            case PASS ->
                (accepted > 0
                                ? Words.count(accepted, "accepted finding") + ", and no other regression "
                                : "No new regression ")
                        + against;
            case INCONCLUSIVE -> "Too little data to tell, " + against;
            case NO_BASELINE -> "Nothing to compare with yet";
            case INCOMPLETE -> "Waiting for shards";
        };
    }
}
