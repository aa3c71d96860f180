package dev.tripcount.review.measurement;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.commit.Baseline;
import dev.tripcount.commit.Commit;
import dev.tripcount.commit.CommitRun;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.Finding;
import dev.tripcount.rule.Evidence;
import dev.tripcount.rule.Judgement;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.rule.Rule;
import dev.tripcount.rule.TestEvidence;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.MainBranches;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.storage.Ids;
import dev.tripcount.web.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Compares a commit's repeats with their baseline to produce a measurement. Stores nothing. */
@Service
class Measurer {
    private static final int MOST_REPEATS = 50;
    private static final int MOST_FILES_NAMED = 10;
    /** One line added to a JavaScript bundle moves thousands of anonymous functions, few of which can be a finding. */
    private static final int MOST_RENAMES = 200;

    private final Runs runs;
    private final RunViews views;

    private final RunContents contents;
    private final EvidenceLoader loader;
    private final MainBranches mainBranches;

    Measurer(Runs runs, RunViews views, RunContents contents, EvidenceLoader loader, MainBranches mainBranches) {

        this.runs = runs;
        this.views = views;

        this.contents = contents;
        this.loader = loader;
        this.mainBranches = mainBranches;
    }

    DetailedMeasurement measure(Commit commit, Baseline baseline, String mainBranch, RegressionRules rules) {
        List<String> repeats = commit.runs().stream()
                .sorted(Comparator.comparing(CommitRun::createdAt).reversed())
                .limit(MOST_REPEATS)
                .map(CommitRun::id)
                .toList();
        // One repeat supplies names, call edges and sites. The choice must not depend on the order of uploads.
        Run head = present(commit.runs().stream()
                .map(CommitRun::id)
                .filter(repeats::contains)
                .findFirst()
                .flatMap(runs::find));
        if (baseline.runs().isEmpty()) {
            return new DetailedMeasurement(
                    new Measurement(
                            commit.id(),
                            null,
                            commit.onMain(),
                            commit.committedAt(),
                            Verdict.NO_BASELINE,
                            Changes.NONE),
                    MeasurementDetails.without(
                            Ids.now(),
                            repeats,
                            rules,
                            String.join(
                                    " ",
                                    Stream.concat(uncommitted(head).stream(), Stream.of(noBaseline(head, mainBranch)))
                                            .toList())));
        }
        Run base = present(runs.find(baseline.runs().get(0).id()));
        return views.withRoomFor(base, head, () -> compare(commit, baseline, base, head, repeats, mainBranch, rules));
    }

    private DetailedMeasurement compare(
            Commit commit,
            Baseline baseline,
            Run base,
            Run head,
            List<String> repeats,
            String mainBranch,
            RegressionRules rules) {
        TestEvidence tests = loader.tests(base, head, repeats, baseline.ids());
        Evidence evidence = tests == null ? loader.weights(head, repeats, baseline.ids()) : tests.sum();
        CheckedProfiles full = new CheckedProfiles(
                contents,
                base,
                head,
                baseline.ids().stream()
                        .skip(1)
                        .<Supplier<Run>>map(id -> () -> present(runs.find(id)))
                        .toList());
        Judgement judged = Rule.judge(evidence, tests, full, rules, commit.onMain());
        Finding.Source source = Finding.Source.of(head, base);
        Judged result = new Judged(
                judged, rules, source, change -> requireNonNullElse(driftSource(change, head, baseline), source));
        List<Finding> findings = result.findings();
        Map<String, Double> lows = new TreeMap<>();
        judged.lows().forEach((cost, low) -> lows.put(cost.id(), low));
        return new DetailedMeasurement(
                new Measurement(
                        commit.id(),
                        baseline.runs().get(0).commitOrId(),
                        commit.onMain(),
                        commit.committedAt(),
                        result.outcome(),
                        new Changes(
                                findings,
                                lows,
                                owners(findings, head),
                                full.newest().base().heaviestRenames(MOST_RENAMES),
                                head.measure().estimated())),
                result.details(repeats, baseline.ids(), notes(judged, baseline, base, head, mainBranch)));
    }

    private static Finding.@Nullable Source driftSource(Judgement.Change change, Run head, Baseline baseline) {
        Integer since = change.scope().driftSince();
        if (since == null) {
            return null;
        }
        int fromNewest = baseline.runs().size() - 1 - since;
        CommitRun began = baseline.runs().get(fromNewest);
        return new Finding.Source(
                head.id(), began.commit(), baseline.runs().get(fromNewest + 1).id(), began.id());
    }

    private Map<String, Changes.Owner> owners(List<Finding> rises, Run head) {
        Map<String, Changes.Owner> owners = new TreeMap<>();
        for (Finding rise : rises) {
            if (rise.kind() == Finding.Kind.ADVISORY && rise.functionKey() != null) {
                FunctionCounts owner = views.of(head).counts(rise.functionKey());
                owners.put(
                        rise.functionKey(),
                        new Changes.Owner(owner.name(), views.of(head).key(owner)));
            }
        }
        return owners;
    }

    private static List<String> notes(Judgement judged, Baseline baseline, Run base, Run head, String mainBranch) {
        List<String> notes = new ArrayList<>(uncommitted(head));
        if (!baseline.byAncestry()) {
            notes.add((head.labels().ancestry() == null
                            ? "The upload names no ancestors"
                            : "None of this commit's ancestors has a run")
                    + ", so the baseline is the newest runs on " + mainBranch
                    + " that were committed before it, and a change made there may show here.");
        }
        notes.addAll(judged.notes());
        head.receipt().warnings().stream()
                .filter(warning -> warning.startsWith(TestCosts.NOT_SEEN))
                .forEach(notes::add);
        if (!judged.findings().isEmpty() && head.parts().size() > base.parts().size()) {
            notes.add("This run is the sum of " + head.parts().size() + " files, and the baseline's newest of "
                    + base.parts().size() + ". Check that none is left over from an earlier build.");
        }
        return notes;
    }

    private static List<String> uncommitted(Run run) {
        List<String> files = run.labels().editedFileList();
        return files.isEmpty()
                ? List.of()
                : List.of("This run has uncommitted edits, so it is no baseline and no part of its commit's verdict: "
                        + String.join(", ", files.subList(0, Math.min(MOST_FILES_NAMED, files.size())))
                        + (files.size() > MOST_FILES_NAMED ? " and others." : "."));
    }

    private String noBaseline(Run run, String mainBranch) {
        if (!run.labels().ref().isMain(mainBranch) && !mainBranches.isUsed(run.project(), mainBranch)) {
            return "This run is on " + Words.quoted(run.labels().branch()) + ", and the project's main branch, "
                    + Words.quoted(mainBranch)
                    + ", has no run of any commit. Upload one from there. If the repository's"
                    + " main branch has another name, set main_branch in the project's settings: until then nothing can fail.";
        }
        long rate = run.measure().samplingRate();
        return "The first run of this kind on " + mainBranch + " becomes the baseline. It must have the same metric,"
                + " the format " + run.measure().format() + (rate == 1 ? "" : " at sampling rate " + rate)
                + ", the workload " + Words.quoted(run.labels().workload())
                + " and the environment " + Words.quoted(run.labels().environment())
                + ", and be sent " + (run.labels().work() == null ? "without" : "with") + " the parameter work.";
    }

    static <T> T present(Optional<T> ofRun) {
        return ofRun.orElseThrow(() -> Problem.unavailable("A run was deleted during the check."));
    }
}
