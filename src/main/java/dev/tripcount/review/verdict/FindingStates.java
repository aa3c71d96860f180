package dev.tripcount.review.verdict;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.Ref;
import dev.tripcount.review.Acceptance;
import dev.tripcount.review.Finding;
import dev.tripcount.review.Mute;
import dev.tripcount.review.measurement.Measurement;
import dev.tripcount.rule.Cost;
import dev.tripcount.rule.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Derives every finding's state, and every verdict, as a pure function of one track's measurements and sign-offs at one
 * moment.
 */
public final class FindingStates {
    /**
     * @param rises what would have been findings, had their whole not passed
     * @param muted findings that a mute keeps out of the verdict
     */
    public record Ruling(Verdict verdict, List<Finding> findings, List<Finding> rises, List<Finding> muted) {
        Ruling(Verdict verdict) {
            this(verdict, List.of(), List.of(), List.of());
        }
    }

    private final Map<String, Measurement> measurements;
    private final List<Acceptance> acceptances;
    private final String mainBranch;
    private final Renames renames;
    private final StandingRises rises;
    private final MuteFilter muting;
    private final AcceptanceCoverage claims;
    private final Function<CommitRun, Map<Integer, List<String>>> carried;
    private final Map<String, List<WeighedRise>> weighedOnMain = new HashMap<>();

    /**
     * @param measurements by commit
     * @param acceptances of this track, the oldest first
     * @param carried gives the other pull requests whose changes a run contains
     */
    FindingStates(
            Map<String, Measurement> measurements,
            List<Acceptance> acceptances,
            List<Mute> mutes,
            String mainBranch,
            Function<CommitRun, Map<Integer, List<String>>> carried,
            Instant now) {
        this.measurements = measurements;
        this.acceptances = acceptances;
        this.mainBranch = mainBranch;
        this.carried = carried;
        this.renames = new Renames(measurements);
        this.rises = new StandingRises(measurements, renames);
        this.muting = new MuteFilter(
                mutes.stream().filter(mute -> !mute.expiredAt(now)).toList(), measurements.values(), renames);
        this.claims = new AcceptanceCoverage(measurements, acceptances, rises, muting, renames);
    }

    boolean has(Measurement commit) {
        return commit.equals(measurements.get(commit.commit()));
    }

    /** The findings that a commit itself introduced, as seen from one of its runs. Empty until it has been measured. */
    public Optional<Ruling> own(CommitRun run) {
        return Optional.ofNullable(measurements.get(run.key())).map(measured -> own(measured, run));
    }

    Ruling own(Measurement commit, CommitRun run) {
        List<Finding> findings = new ArrayList<>();
        List<Finding> minor = new ArrayList<>();
        List<Finding> muted = new ArrayList<>();
        for (WeighedRise weighed : weigh(commit, part -> cover(part, run))) {
            Rise part = weighed.rise();
            Acceptance acceptance = weighed.acceptance();
            if (weighed.minor()) {
                minor.add(part.finding());
            } else if (acceptance == null) {
                if (part.muted() || reportedAt(part).commit().equals(commit)) {
                    (part.muted() ? muted : findings).add(part.finding().in(Finding.State.OPEN, null));
                }
            } else if (part.previous() == null || commit.commit().equals(acceptance.commit())) {
                (part.muted() ? muted : findings).add(part.finding().in(Finding.State.ACCEPTED, acceptance.id()));
            }
        }
        boolean open = findings.stream().anyMatch(finding -> finding.state() == Finding.State.OPEN);
        // Accepting the findings passes the gate, even if noise could have hidden a smaller regression.
        Verdict quiet = findings.isEmpty() ? commit.outcome() : Verdict.PASS;
        return new Ruling(open ? Verdict.REGRESSED : quiet, findings, minor, muted);
    }

    private List<WeighedRise> weigh(Measurement commit, Function<Rise, Optional<Acceptance>> cover) {
        return WeighedRise.of(
                rises.own(commit).stream()
                        .flatMap(rise -> muting.split(rise).stream())
                        .toList(),
                cover);
    }

    /** The parts of a rise on main, as its own commit weighs them. */
    private Stream<WeighedRise> onMain(Rise rise) {
        return weighedOnMain
                .computeIfAbsent(
                        rise.commit().commit(),
                        commit -> weigh(
                                rise.commit(),
                                part -> acceptances.stream()
                                        .filter(it -> coversOnMain(it, part) && part.fits(it, renames))
                                        .findFirst()))
                .stream()
                .filter(it -> it.rise().unsplit().equals(rise.unsplit()));
    }

    /** A slope fails the commit that first showed it, or that took it past what was accepted. The rest inherit it. */
    private Rise reportedAt(Rise rise) {
        Rise first = rise;
        for (Rise earlier = rise.previous();
                earlier != null && onMain(earlier).anyMatch(WeighedRise::fails);
                earlier = earlier.previous()) {
            first = earlier;
        }
        return first;
    }

    /** A drift as far as it has grown by now, which is what accepting it accepts. Any other finding is as it is. */
    public Finding grown(Finding finding) {
        return measurements.values().stream()
                .filter(commit -> finding.drift() && commit.onMain())
                .flatMap(commit -> rises.own(commit).stream())
                .flatMap(rise -> muting.split(rise).stream())
                .map(Rise::finding)
                .filter(it -> it.drift()
                        && it.origin().equals(finding.origin())
                        && it.match().equals(finding.match()))
                .reduce(finding, BinaryOperator.maxBy(Comparator.comparingDouble(Finding::after)));
    }

    /**
     * A commit's own findings, followed by the rises that it inherits from main, which never change its verdict.
     *
     * @param value gives a cost's value in the commit's own runs
     */
    Ruling withInherited(Measurement commit, CommitRun run, ToDoubleFunction<Cost> value) {
        Ruling own = own(commit, run);
        List<Finding> findings = new ArrayList<>(own.findings());
        List<Finding> muted = new ArrayList<>(own.muted());
        Set<List<String>> listed = new HashSet<>();
        // A drift that has grown replaces its earlier findings.
        Stream.concat(findings.stream(), muted.stream()).forEach(it -> listed.add(List.of(it.origin(), it.match())));
        List<Rise> grown = rises.own(commit).stream()
                .filter(rise -> rise.previous() != null)
                .toList();
        Stream.concat(
                        grown.stream(),
                        rises.before(commit).stream()
                                .filter(old -> grown.stream().noneMatch(it -> old.equals(it.previous()))))
                .flatMap(this::onMain)
                .filter(it -> it.acceptance() == null && !it.minor())
                .map(WeighedRise::rise)
                .forEach(part -> {
                    Finding finding = part.seenFrom(commit, renames)
                            .foundAs(reportedAt(part).finding());
                    if (listed.add(List.of(finding.origin(), finding.match()))
                            && finding.standsAt(value.applyAsDouble(finding.tracked()))) {
                        (part.muted() ? muted : findings).add(finding.in(Finding.State.INHERITED, null));
                    }
                });
        return new Ruling(own.verdict(), findings, own.rises(), muted);
    }

    /** Translates a function's key in {@code otherCommit} to its key in {@code commit}. */
    public String keyIn(String commit, String key, String otherCommit) {
        return renames.between(otherCommit, commit).apply(key);
    }

    /** The commit on main that an acceptance covers. */
    public Optional<String> claim(Acceptance acceptance) {
        return claims.of(acceptance);
    }

    private Optional<Acceptance> cover(Rise rise, CommitRun run) {
        return acceptances.stream()
                .filter(acceptance -> rise.fits(acceptance, renames))
                .filter(acceptance -> (rise.commit().onMain() && coversOnMain(acceptance, rise))
                        || (!run.ref().isMain(mainBranch) && coversElsewhere(acceptance, rise.commit(), run)))
                .findFirst();
    }

    /** This applies to every run of the commit, such as a tag's. */
    private boolean coversOnMain(Acceptance acceptance, Rise rise) {
        return claim(acceptance).equals(Optional.of(rise.origin()));
    }

    private boolean coversElsewhere(Acceptance acceptance, Measurement commit, CommitRun run) {
        Ref given = acceptance.ref();
        if (given.isMain(mainBranch)) {
            return false;
        }
        // Once the baseline includes the pull request that was ahead, a rise can no longer be due to it.
        boolean landed = claim(acceptance)
                .map(measurements::get)
                .filter(landing -> rises.depth(landing) < rises.depth(commit))
                .isPresent();
        Integer number = given.pullRequest();
        return given.isSameChange(run.ref())
                || (number != null
                        && !landed
                        && hasRise(carried.apply(run).getOrDefault(number, List.of()), acceptance));
    }

    /** A pull request may have fixed the accepted rise, or added it only after another was stacked on top. */
    private boolean hasRise(List<String> newestFirst, Acceptance acceptance) {
        return newestFirst.stream()
                .map(measurements::get)
                .filter(Objects::nonNull)
                .limit(1)
                .flatMap(push -> rises.own(push).stream())
                .flatMap(rise -> muting.split(rise).stream())
                .anyMatch(rise -> rise.isSubjectOf(acceptance, renames));
    }
}
