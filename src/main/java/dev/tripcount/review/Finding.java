package dev.tripcount.review;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Words;
import dev.tripcount.rule.Advisory;
import dev.tripcount.rule.Cost;
import dev.tripcount.rule.Effect;
import dev.tripcount.rule.Explanation;
import dev.tripcount.rule.Judgement;
import dev.tripcount.rule.Shift;
import dev.tripcount.run.Run;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cause of a regression, a rise that fails nothing, or an improvement. In an exact series its values are weights
 * per unit of work; otherwise a function's values are shares of the run. It is stored as JSON, so fields may only be
 * added.
 *
 * @param match identifies what was measured, in every run: a function's normal form, or empty for the total
 * @param inclusive whether its values include the function's callees
 * @param share what it adds with its callees, as a fraction of the program, or of its {@code tests}
 * @param least the smallest change that meets the thresholds
 * @param state null as it is measured and stored, and for a rise, an improvement or a callee
 * @param context true for a callee that shows where its caller's rise went, and is not a regression itself
 * @param firstRun the run in which it was found, which is an earlier one if it is inherited
 * @param firstCommit that run's commit; for a drift, the commit where it began
 * @param baseRun the newest run of that run's baseline; for a drift, the last run before it
 * @param driftRun for a drift, the run where it began
 * @param metric null except in a check of several metrics together
 * @param tests the tests that its values are limited to; null for the whole run
 * @param productionShare its function's share of production's CPU, with callees; null as it is stored, and if unknown
 * @param productionCost an estimate of what it adds to production's CPU, as a fraction; null likewise
 * @param effect null for a finding that belongs to no whole, such as an advisory, and so stands or falls by itself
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
        @Nullable List<String> tests,
        @Nullable Effect effect,
        @Nullable Double productionShare,
        @Nullable Double productionCost) {

    /** Those that production did not show come last. */
    public static final Comparator<Finding> MOST_IN_PRODUCTION =
            Comparator.comparing(Finding::productionShare, Comparator.nullsLast(Comparator.reverseOrder()));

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

    public static Finding of(Judgement.Change change, Source source) {
        Shift shift = change.shift();
        return new Finding(
                change.function() == null ? Kind.TOTAL : Kind.FUNCTION,
                change.function(),
                change.functionKey(),
                shift.key(),
                shift.cost().inclusive(),
                shift.before(),
                shift.after(),
                change.share(),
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
                change.scope().tests(),
                change.effect(),
                null,
                null);
    }

    public static Finding of(Advisory advisory, Source source) {
        return new Finding(
                Kind.ADVISORY,
                advisory.location(),
                advisory.functionKey(),
                advisory.kind().id() + "\n" + advisory.location(),
                false,
                0,
                0,
                0,
                0,
                0,
                null,
                advisory.message(),
                List.of(),
                List.of(),
                false,
                source.firstRun(),
                source.firstCommit(),
                source.baseRun(),
                false,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    /** The parts in which copies of a finding differ. */
    private final class Copy {
        String match = Finding.this.match;

        @Nullable
        State state = Finding.this.state;

        String message = Finding.this.message;
        List<Explanation> explanations = Finding.this.explanations;
        List<Finding> callees = Finding.this.callees;
        Source source = new Source(firstRun, firstCommit, baseRun, driftRun);

        @Nullable
        String acceptance = Finding.this.acceptance;

        @Nullable
        String metric = Finding.this.metric;

        @Nullable
        Effect effect = Finding.this.effect;

        @Nullable
        Double productionShare = Finding.this.productionShare;

        @Nullable
        Double productionCost = Finding.this.productionCost;
    }

    private Finding with(Consumer<Copy> change) {
        Copy it = new Copy();
        change.accept(it);
        return new Finding(
                kind,
                function,
                functionKey,
                it.match,
                inclusive,
                before,
                after,
                share,
                noise,
                least,
                it.state,
                it.message,
                it.explanations,
                it.callees,
                context,
                it.source.firstRun(),
                it.source.firstCommit(),
                it.source.baseRun(),
                drift,
                it.source.driftRun(),
                it.acceptance,
                it.metric,
                tests,
                it.effect,
                it.productionShare,
                it.productionCost);
    }

    public Finding inProduction(@Nullable Double itsShare, @Nullable Double itsCost) {
        return with(copy -> {
            copy.productionShare = itsShare;
            copy.productionCost = itsCost;
        });
    }

    /** Such as "12% of production's CPU"; null if that is unknown. */
    public @Nullable String inProductionInWords() {
        return productionShare == null ? null : Words.percent(productionShare) + " of production's CPU";
    }

    public Finding in(State other, @Nullable String acceptanceId) {
        return with(copy -> {
            copy.state = other;
            copy.acceptance = acceptanceId;
        });
    }

    /** A copy labelled with its metric, for a check of several metrics. */
    Finding inMetric(String name) {
        return with(copy -> {
            copy.message = Check.labelled(name, message);
            copy.metric = name;
        });
    }

    /** A copy with only these callees under it, which with them adds so much to its whole. */
    public Finding above(List<Finding> some, double added) {
        return with(copy -> {
            copy.callees = some;
            copy.effect = effect == null ? null : effect.adding(added);
        });
    }

    /** A copy without the explanations that have one of these messages. */
    public Finding withoutReasons(Set<String> messages) {
        return with(copy -> {
            copy.explanations = explanations.stream()
                    .filter(reason -> !messages.contains(reason.message()))
                    .toList();
            copy.callees = callees.stream()
                    .map(callee -> callee.withoutReasons(messages))
                    .toList();
        });
    }

    /** A copy of this drift that begins where an earlier finding of the same drift began. */
    public Finding continuing(Finding earlier) {
        return with(copy -> {
            copy.source = new Source(firstRun, earlier.firstCommit, baseRun, earlier.driftRun);
            copy.callees =
                    callees.stream().map(callee -> callee.continuing(earlier)).toList();
        });
    }

    /** A copy of this drift, as it has grown, that leads to the run which failed for it. */
    public Finding foundAs(Finding first) {
        return with(copy -> copy.source = new Source(first.firstRun, firstCommit, first.baseRun, driftRun));
    }

    /** A copy with its functions under the keys that they have in another commit. */
    public Finding rekeyed(UnaryOperator<String> key) {
        if (kind != Kind.FUNCTION
                || withCallees().allMatch(it -> key.apply(it.match).equals(it.match))) {
            return this;
        }
        return with(copy -> {
            copy.match = key.apply(match);
            copy.callees = callees.stream().map(callee -> callee.rekeyed(key)).toList();
            copy.effect = effect == null
                    ? null
                    : effect.tracking(
                            new Cost(key.apply(tracked().key()), tracked().inclusive()));
        });
    }

    /** This finding, then the callees under it that regressed too. */
    public Stream<Finding> withCallees() {
        return Stream.concat(Stream.of(this), callees.stream().filter(callee -> !callee.context()));
    }

    /** What it adds to its whole, with its callees. */
    public double added() {
        return effect == null ? 0 : effect.added();
    }

    /** A drift that is accepted may grow as far again as it took to fail. 0 for any other finding. */
    double driftRoom() {
        return drift && effect != null && effect.excess() != null ? effect.added() - effect.excess() : 0;
    }

    /** How far above its value an acceptance puts the ceiling, unless one is given. */
    public double headroom() {
        return Math.max(least, driftRoom());
    }

    public Cost cost() {
        return new Cost(match, inclusive);
    }

    /** The cost that shows in later commits whether the rise still stands. */
    public Cost tracked() {
        return effect == null ? cost() : effect.tracked();
    }

    /** Whether a later value of the tracked cost is still closer to where it rose than to where it was. */
    public boolean standsAt(double value) {
        return value >= (effect == null ? (before + after) / 2 : effect.midpoint());
    }

    /** The commit in which the finding began; for a run without a commit, the run. */
    public String origin() {
        return requireNonNullElse(firstCommit, requireNonNullElse(driftRun, firstRun));
    }

    public String title() {
        return function == null ? "The whole program" : Words.shortened(function, 200);
    }
}
