package dev.tripcount.review.verdict;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.Track;
import dev.tripcount.review.measurement.DetailedMeasurement;
import dev.tripcount.review.measurement.Measurement;
import dev.tripcount.review.measurement.Measurements;
import dev.tripcount.rule.Verdict;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Gives the verdicts of one project's runs, for one request or job. It reads each fact once, and only if it is needed.
 * The runs must have been read before it was made, so that none can be newer than its list of checks that are due.
 */
public final class Judge {
    private final Measurements measurements;
    private final BiPredicate<Track, String> due;
    private final Function<Track, Function<Map<String, Measurement>, FindingStates>> signOffs;
    private final Map<Track, FindingStates> states = new HashMap<>();

    /** @param signOffs gives what derives a track's findings' states from its measurements */
    Judge(
            Measurements measurements,
            BiPredicate<Track, String> due,
            Function<Track, Function<Map<String, Measurement>, FindingStates>> signOffs) {
        this.measurements = measurements;
        this.due = due;
        this.signOffs = signOffs;
    }

    public FindingStates states(Track track) {
        return states.computeIfAbsent(track, unread -> signOffs.apply(track).apply(measurements.of(track)));
    }

    /** With the caller's copy of one measurement, so that its findings match the details that the caller has. */
    FindingStates states(Track track, Measurement own) {
        if (states(track).has(own)) {
            return states(track);
        }
        Map<String, Measurement> all = new HashMap<>(measurements.of(track));
        all.put(own.commit(), own);
        return signOffs.apply(track).apply(all);
    }

    /** Empty while it is due. */
    Optional<DetailedMeasurement> measured(CommitRun run) {
        return due.test(run.track(), run.key()) ? Optional.empty() : measurements.withDetails(run.track(), run.key());
    }

    /** By run, each in its own metric alone. */
    public Map<String, Verdict> verdicts(Collection<CommitRun> runs) {
        Map<String, Verdict> verdicts = new HashMap<>();
        runs.stream().collect(Collectors.groupingBy(CommitRun::track)).forEach((track, some) -> {
            Map<String, Verdict> settled = measurements.withoutRises(
                    track, some.stream().map(CommitRun::key).distinct().toList());
            some.forEach(run -> verdicts.put(run.id(), verdict(run, settled)));
        });
        return verdicts;
    }

    private Verdict verdict(CommitRun run, Map<String, Verdict> settled) {
        if (!run.comparable()) {
            return Verdict.unjudged(run.apart());
        }
        return due.test(run.track(), run.key())
                ? Verdict.PENDING
                : Optional.ofNullable(settled.get(run.key()))
                        .or(() -> states(run.track()).own(run).map(FindingStates.Ruling::verdict))
                        .orElse(Verdict.PENDING);
    }
}
