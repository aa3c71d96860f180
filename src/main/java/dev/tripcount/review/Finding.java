package dev.tripcount.review;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.NormalForm;
import dev.tripcount.diff.regression.Advisory;
import dev.tripcount.diff.regression.Cost;
import dev.tripcount.diff.regression.CostChange;
import dev.tripcount.diff.regression.DetectedChanges;
import dev.tripcount.diff.regression.Explanation;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Run;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A regression, or an improvement. In an exact series its values are weights per unit of work; otherwise a function's
 * values are shares of the run. It is stored as JSON, so fields may only be added.
 *
 * @param match identifies what was measured, in every run: a function's normal form, or empty for the total
 * @param inclusive whether its values include the function's callees
 * @param share the change as a fraction of the program
 * @param least the smallest change that meets the thresholds
 * @param state null as it is measured and stored, and for an improvement or a callee
 * @param context true for a callee that shows where its caller's rise went, and is not a regression itself
 * @param firstRun the run in which it was found, which is an earlier one if it is inherited
 * @param firstCommit that run's commit; for a drift, the commit where it began
 * @param baseRun the newest run of that run's baseline; for a drift, the last run before it
 * @param driftRun for a drift, the run where it began
 * @param metric null except in a check of several metrics together
 * @param tests the tests that its values are limited to; null for the whole run
 */
public record Finding(
        Kind kind,
        @Nullable String function,
        @Nullable String functionKey,
        String match,
        boolean inclusive,
        double before,
        double after,
        double share,
        double noise,
        double least,
        @Nullable State state,
        String message,
        List<Explanation> explanations,
        List<Finding> callees,
        boolean context,
        String firstRun,
        @Nullable String firstCommit,
        String baseRun,
        boolean drift,
        @Nullable String driftRun,
        @Nullable String acceptance,
        @Nullable String metric,
        @Nullable List<String> tests) {

    /** Converts a key stored by an earlier version to its current form. */
    public Finding {
        match = NormalForm.ofStored(match);
    }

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

    /** Where a finding comes from. */
    public record Source(
            String firstRun,
            @Nullable String firstCommit,
            String baseRun,
            @Nullable String driftRun) {
        public static Source of(Run run, Run base) {
            return new Source(run.id(), run.labels().commit(), base.id(), null);
        }
    }

    public static Finding of(DetectedChanges.Change change, Source source) {
        CostChange shift = change.shift();
        return new Finding(
                change.function() == null ? Kind.TOTAL : Kind.FUNCTION,
                change.function(),
                change.functionKey(),
                shift.key(),
                shift.cost().inclusive(),
                shift.before(),
                shift.after(),
                shift.share(),
                shift.noise(),
                shift.least(),
                null,
                change.message(),
                change.explanations(),
                change.callees().stream().map(callee -> of(callee, source)).toList(),
                change.context(),
                source.firstRun(),
                source.firstCommit(),
                source.baseRun(),
                source.driftRun() != null,
                source.driftRun(),
                null,
                null,
                null);
    }

    public static Finding of(Advisory advisory, Source source) {
        CostChange none = new CostChange(Cost.self(advisory.kind().id() + "\n" + advisory.location()), 0, 0, 0, 0, 0);
        DetectedChanges.Change change = new DetectedChanges.Change(
                none, advisory.location(), advisory.functionKey(), advisory.message(), List.of(), List.of(), false);
        return of(change, source).with(Kind.ADVISORY, none.key(), null, null, List.of(), List.of(), source);
    }

    public Finding in(State other, @Nullable String acceptanceId) {
        return with(kind, match, other, acceptanceId, explanations, callees, source());
    }

    /** A copy labelled with its metric, for a check of several metrics. */
    Finding inMetric(String name) {
        return scoped(Check.labelled(name, message), name, tests);
    }

    /** A copy marked as covering only these tests. */
    public Finding inTests(List<String> names) {
        String changed = names.size() == 1 ? " the test that changed" : " the " + names.size() + " tests that changed";
        return scoped(message.replace(" the program", changed), metric, names);
    }

    private Finding scoped(String reworded, @Nullable String metricName, @Nullable List<String> testNames) {
        return new Finding(
                kind,
                function,
                functionKey,
                match,
                inclusive,
                before,
                after,
                share,
                noise,
                least,
                state,
                reworded,
                explanations,
                callees,
                context,
                firstRun,
                firstCommit,
                baseRun,
                drift,
                driftRun,
                acceptance,
                metricName,
                testNames);
    }

    /** A copy with only these callees under it. */
    public Finding above(List<Finding> some) {
        return with(kind, match, state, acceptance, explanations, some, source());
    }

    public Finding withReason(Explanation reason) {
        return with(
                kind,
                match,
                state,
                acceptance,
                Stream.concat(explanations.stream(), Stream.of(reason)).toList(),
                callees,
                source());
    }

    /** A copy without the explanations that have one of these messages. */
    public Finding withoutReasons(Set<String> messages) {
        return with(
                kind,
                match,
                state,
                acceptance,
                explanations.stream()
                        .filter(reason -> !messages.contains(reason.message()))
                        .toList(),
                callees.stream().map(callee -> callee.withoutReasons(messages)).toList(),
                source());
    }

    /** A copy of this drift that begins where an earlier finding of the same drift began. */
    public Finding continuing(Finding earlier) {
        return with(
                kind,
                match,
                state,
                acceptance,
                explanations,
                callees,
                new Source(firstRun, earlier.firstCommit, baseRun, earlier.driftRun));
    }

    /** A copy with its functions under the keys that they have in another commit. */
    public Finding rekeyed(UnaryOperator<String> key) {
        if (kind != Kind.FUNCTION
                || withCallees().allMatch(it -> key.apply(it.match).equals(it.match))) {
            return this;
        }
        List<Finding> under =
                callees.stream().map(callee -> callee.rekeyed(key)).toList();
        return with(kind, key.apply(match), state, acceptance, explanations, under, source());
    }

    private Source source() {
        return new Source(firstRun, firstCommit, baseRun, driftRun);
    }

    private Finding with(
            Kind of,
            String key,
            @Nullable State other,
            @Nullable String acceptanceId,
            List<Explanation> reasons,
            List<Finding> under,
            Source source) {
        return new Finding(
                of,
                function,
                functionKey,
                key,
                inclusive,
                before,
                after,
                share,
                noise,
                least,
                other,
                message,
                reasons,
                under,
                context,
                source.firstRun(),
                source.firstCommit(),
                source.baseRun(),
                drift,
                source.driftRun(),
                acceptanceId,
                metric,
                tests);
    }

    /** This finding, then the callees under it that regressed too. */
    public Stream<Finding> withCallees() {
        return Stream.concat(Stream.of(this), callees.stream().filter(callee -> !callee.context()));
    }

    public Cost cost() {
        return new Cost(match, inclusive);
    }

    /** The commit in which the finding began; for a run without a commit, the run. */
    public String origin() {
        return requireNonNullElse(firstCommit, requireNonNullElse(driftRun, firstRun));
    }

    double midpoint() {
        return (before + after) / 2;
    }

    /** Whether a later value is still closer to {@code after} than to {@code before}. */
    public boolean standsAt(double value) {
        return value >= midpoint();
    }

    public String title() {
        return function == null ? "The whole program" : Words.shortened(function, 200);
    }
}
