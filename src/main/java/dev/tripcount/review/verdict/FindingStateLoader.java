package dev.tripcount.review.verdict;

import dev.tripcount.project.Projects;
import dev.tripcount.review.Acceptance;
import dev.tripcount.review.AcceptanceRepository;
import dev.tripcount.review.Mute;
import dev.tripcount.review.MuteRepository;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.review.measurement.Measurement;
import dev.tripcount.review.measurement.Measurements;
import dev.tripcount.run.Run;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/**
 * Loads a track's measurements and sign-offs into {@link FindingStates}. Nothing derived from them is cached, so
 * nothing can be out of date.
 */
@Service
public class FindingStateLoader {
    /** The acceptances and mutes for some series of one project, read once for all of them. */
    record SignOffs(
            List<Acceptance> acceptances,
            List<Mute> mutes,
            String mainBranch,
            Function<String, CarriedRequests.Carried> carried) {}

    private final Measurements measurements;
    private final AcceptanceRepository acceptances;
    private final MuteRepository mutes;
    private final CarriedRequests carried;
    private final Projects projects;

    FindingStateLoader(
            Measurements measurements,
            AcceptanceRepository acceptances,
            MuteRepository mutes,
            CarriedRequests carried,
            Projects projects) {
        this.measurements = measurements;
        this.acceptances = acceptances;
        this.mutes = mutes;
        this.carried = carried;
        this.projects = projects;
    }

    public FindingStates of(Track track) {
        return of(track, signOffs(track.project(), List.of(track.series())));
    }

    /** For a measurement that is being stored. Nothing is cached, since the write may yet be undone. */
    public FindingStates.Ruling own(Track track, Measurement commit, Run run) {
        SignOffs signOffs = signOffs(track.project(), List.of(track.series()));
        Map<String, Measurement> all = signOffs.acceptances().isEmpty() ? Map.of() : measurements.read(track);
        return of(track, all, signOffs).own(commit, run.labels().ref(), run.id());
    }

    FindingStates of(Track track, SignOffs signOffs) {
        return of(track, measurements.of(track), signOffs);
    }

    SignOffs signOffs(String project, Collection<String> series) {
        String mainBranch = projects.settings(project).mainBranch();
        return new SignOffs(
                acceptances.findBySeriesInOrderByCreatedAt(series),
                mutes.findByProjectOrderByCreatedAtDesc(project),
                mainBranch,
                carried.lookup(mainBranch));
    }

    /** Uses the caller's copy of one measurement, so that its findings match the details that the caller has. */
    FindingStates with(Track track, Measurement own, SignOffs signOffs) {
        Map<String, Measurement> all = measurements.of(track);
        if (!own.equals(all.get(own.commit()))) {
            all = new HashMap<>(all);
            all.put(own.commit(), own);
        }
        return of(track, all, signOffs);
    }

    private FindingStates of(Track track, Map<String, Measurement> all, SignOffs signOffs) {
        return new FindingStates(
                all,
                signOffs.acceptances().stream()
                        .filter(it -> it.series().equals(track.series()) && it.holdsFor(track.withWork()))
                        .toList(),
                signOffs.mutes(),
                signOffs.mainBranch(),
                signOffs.carried(),
                Instant.now());
    }
}
