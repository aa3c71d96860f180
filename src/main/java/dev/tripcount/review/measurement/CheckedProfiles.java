package dev.tripcount.review.measurement;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.diff.source.LineMap;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.rule.Profiles;
import dev.tripcount.run.Run;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Gives the rule the full profiles of a check's runs, and their sources. */
final class CheckedProfiles implements Profiles {

    private final RunContents contents;
    private final Run base;
    private final Run head;
    private final List<Supplier<Run>> earlier;
    private final Edits edits;
    private final Comparison newest;

    /** @param earlier the baseline's runs before the base, the newest first */
    CheckedProfiles(RunContents contents, Run base, Run head, List<Supplier<Run>> earlier) {
        this.contents = contents;
        this.base = base;
        this.head = head;
        this.earlier = earlier;
        this.edits = contents.edits(base, head);
        this.newest = new Comparison(side(base), side(head), edits);
    }

    Comparison newest() {
        return newest;
    }

    @Override
    public Comparison withHead(int baselineRun) {
        if (baselineRun == earlier.size()) {
            return newest;
        }
        Run run = earlier.get(earlier.size() - 1 - baselineRun).get();
        return new Comparison(side(run), side(head), contents.edits(run, head));
    }

    @Override
    public Optional<Comparison> narrowedTo(CommonTests tests) {
        return ComparedRuns.of(base, head, tests, contents)
                .map(both -> new Comparison(side(both.base()), side(both.head()), edits));
    }

    @Override
    public List<String> changedPaths() {
        return edits.changedPaths();
    }

    @Override
    public String workload() {
        return head.labels().workload();
    }

    @Override
    public Optional<Boolean> isEdited(FunctionCounts function) {
        String file = function.symbol().file();
        LineMap diff = file == null ? null : edits.between(null, file);
        if (diff == null || diff.equals(LineMap.SAME)) {
            return Optional.ofNullable(diff).map(same -> false);
        }
        return Optional.of(contents.annotated(head).lines().of(function.key()).stream()
                .flatMapToInt(ran -> IntStream.rangeClosed(
                        ran.lines().get(0).line(),
                        ran.lines().get(ran.lines().size() - 1).line()))
                .anyMatch(line -> diff.hasNewCode(line) || diff.lostCodeAbove(line)));
    }

    private Comparison.Side side(Run run) {
        return contents.view(run).side(requireNonNullElse(run.labels().work(), 1.0));
    }
}
