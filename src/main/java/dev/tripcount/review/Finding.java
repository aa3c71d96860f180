package dev.tripcount.review;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.regression.Advisory;
import dev.tripcount.diff.regression.Explanation;
import dev.tripcount.diff.regression.Judgement;
import dev.tripcount.diff.regression.Shift;
import dev.tripcount.profile.Words;
import dev.tripcount.run.Run;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A regression, or an improvement. Its values are weights for each unit of work in an exact series, and otherwise a
 * function's are shares of the run.
 *
 * @param match what it is about, the same in every run: a function's normal form, or empty for the total
 * @param share the change as a fraction of the program
 * @param least the least change that counts
 * @param firstRun the run in which it was found, which is an earlier one if it is inherited
 * @param baseRun the newest run of that run's baseline
 */
public record Finding(
        Kind kind,
        @Nullable String function,
        @Nullable String functionKey,
        String match,
        double before,
        double after,
        double share,
        double noise,
        double least,
        @Nullable State state,
        String message,
        List<Explanation> explanations,
        List<Finding> callees,
        String firstRun,
        @Nullable String firstCommit,
        String baseRun,
        @Nullable String acceptance) {

    /** An advisory is a finding only in a project that fails on its kind. */
    public enum Kind {
        FUNCTION,
        TOTAL,
        ADVISORY
    }

    public enum State {
        OPEN,
        ACCEPTED,
        INHERITED
    }

    static Finding of(Judgement.Change change, @Nullable State state, Run run, String baseRun) {
        Shift shift = change.shift();
        return new Finding(
                change.function() == null ? Kind.TOTAL : Kind.FUNCTION,
                change.function(),
                change.functionKey(),
                shift.key(),
                shift.before(),
                shift.after(),
                shift.share(),
                shift.noise(),
                shift.least(),
                state,
                change.message(),
                change.explanations(),
                change.callees().stream()
                        .map(callee -> of(callee, null, run, baseRun))
                        .toList(),
                run.id(),
                run.labels().commit(),
                baseRun,
                null);
    }

    static Finding of(Advisory advisory, Run run, String baseRun) {
        return new Finding(
                Kind.ADVISORY,
                advisory.location(),
                advisory.functionKey(),
                advisory.kind().id() + "\n" + advisory.location(),
                0,
                0,
                0,
                0,
                0,
                State.OPEN,
                advisory.message(),
                List.of(),
                List.of(),
                run.id(),
                run.labels().commit(),
                baseRun,
                null);
    }

    Finding in(State other, @Nullable String acceptanceId) {
        return new Finding(
                kind,
                function,
                functionKey,
                match,
                before,
                after,
                share,
                noise,
                least,
                other,
                message,
                explanations,
                callees,
                firstRun,
                firstCommit,
                baseRun,
                acceptanceId);
    }

    /** Itself, then the callees that rose under it. */
    public Stream<Finding> withCallees() {
        return Stream.concat(Stream.of(this), callees.stream());
    }

    /** The commit in which it was found; for a run without one, the run. */
    String origin() {
        return requireNonNullElse(firstCommit, firstRun);
    }

    public String title() {
        return function == null ? "The whole program" : Words.shortened(function, 200);
    }
}
