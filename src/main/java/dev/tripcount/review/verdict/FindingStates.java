package dev.tripcount.review.verdict;

import dev.tripcount.diff.regression.Cost;
import dev.tripcount.review.Acceptance;
import dev.tripcount.review.Finding;
import dev.tripcount.review.Mute;
import dev.tripcount.review.Verdict;
import dev.tripcount.review.measurement.Measurement;
import dev.tripcount.run.Ref;
import dev.tripcount.run.Run;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Derives every finding's state, and every verdict, as a pure function of one track's measurements and sign-offs at one
 * moment.
 */
public final class FindingStates {
    /** @param muted findings that a mute keeps out of the verdict */
    public record Ruling(Verdict verdict, List<Finding> findings, List<Finding> muted) {}

    private final Map<String, Measurement> measurements;
    private final List<Acceptance> acceptances;
    private final String mainBranch;
    private final Renames renames;
    private final StandingRises rises;
    private final MuteFilter muting;
    private final AcceptanceCoverage claims;
    private final Function<String, CarriedRequests.Carried> carried;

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
            Function<String, CarriedRequests.Carried> carried,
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

    /** The findings that a commit itself introduced, as seen from one of its runs. Empty until it has been measured. */
    public Optional<Ruling> own(String commit, Ref ref, String run) {
        return Optional.ofNullable(measurements.get(commit)).map(measured -> own(measured, ref, run));
    }

    Ruling own(Measurement commit, Ref ref, String run) {
        List<Finding> findings = new ArrayList<>();
        List<Finding> muted = new ArrayList<>();
        for (Rise rise : rises.own(commit)) {
            for (Rise part : muting.split(rise)) {
                (part.muted() ? muted : findings)
                        .add(cover(part, ref, run)
                                .map(acceptance -> part.finding().in(Finding.State.ACCEPTED, acceptance.id()))
                                .orElseGet(() -> part.finding().in(Finding.State.OPEN, null)));
            }
        }
        boolean open = findings.stream().anyMatch(finding -> finding.state() == Finding.State.OPEN);
        // Accepting the findings passes the gate, even if noise could have hidden a smaller regression.
        Verdict quiet = findings.isEmpty() ? commit.outcome() : Verdict.PASS;
        return new Ruling(open ? Verdict.REGRESSED : quiet, findings, muted);
    }

    /**
     * A commit's own findings, followed by the rises that it inherits from main, which never change its verdict.
     *
     * @param value gives a cost's value in the commit's own runs
     */
    Ruling withInherited(Measurement commit, Run run, ToDoubleFunction<Cost> value) {
        Ruling own = own(commit, run.labels().ref(), run.id());
        List<Finding> findings = new ArrayList<>(own.findings());
        List<Finding> muted = new ArrayList<>(own.muted());
        Set<List<String>> listed = new HashSet<>();
        // A drift that has grown replaces its earlier findings.
        Stream.concat(findings.stream(), muted.stream()).forEach(it -> listed.add(List.of(it.origin(), it.match())));
        for (Rise rise : rises.before(commit)) {
            for (Rise part : muting.split(rise)) {
                Finding finding = part.seenFrom(commit, renames);
                if (listed.add(List.of(finding.origin(), finding.match()))
                        && acceptances.stream().noneMatch(it -> coversOnMain(it, part) && part.fits(it, renames))
                        && finding.standsAt(value.applyAsDouble(finding.cost()))) {
                    (part.muted() ? muted : findings).add(finding.in(Finding.State.INHERITED, null));
                }
            }
        }
        return new Ruling(own.verdict(), findings, muted);
    }

    /** Translates a function's key in {@code otherCommit} to its key in {@code commit}. */
    public String keyIn(String commit, String key, String otherCommit) {
        return renames.between(otherCommit, commit).apply(key);
    }

    /** The commit on main that an acceptance covers. */
    public Optional<String> claim(Acceptance acceptance) {
        return claims.of(acceptance);
    }

    private Optional<Acceptance> cover(Rise rise, Ref ref, String run) {
        return acceptances.stream()
                .filter(acceptance -> rise.fits(acceptance, renames))
                .filter(acceptance -> (rise.commit().onMain() && coversOnMain(acceptance, rise))
                        || (!ref.isMain(mainBranch) && coversElsewhere(acceptance, rise.commit(), ref, run)))
                .findFirst();
    }

    /** This applies to every run of the commit, such as a tag's. */
    private boolean coversOnMain(Acceptance acceptance, Rise rise) {
        return claim(acceptance).equals(Optional.of(rise.origin()));
    }

    private boolean coversElsewhere(Acceptance acceptance, Measurement commit, Ref ref, String run) {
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
        return given.isSameChange(ref)
                || (number != null && !landed && hasRise(carried.apply(run).of(number), acceptance));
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
