package dev.tripcount.review.verdict;

import dev.tripcount.review.Verdict;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.review.measurement.Measurements;
import dev.tripcount.run.Ref;
import dev.tripcount.storage.Ids;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/** The verdicts of many runs at once, for lists. */
@Service
public class Verdicts {
    private record Subject(String run, Track track, String commit, Ref ref, boolean complete, boolean merged) {
        String key() {
            return ref.commitKey(commit);
        }
    }

    private final JdbcClient jdbc;
    private final Measurements measurements;
    private final Ledgers ledgers;

    Verdicts(JdbcClient jdbc, Measurements measurements, Ledgers ledgers) {
        this.jdbc = jdbc;
        this.measurements = measurements;
        this.ledgers = ledgers;
    }

    /** By run. One that has not been measured yet has none. */
    public Map<String, Verdict> of(List<String> runs) {
        Map<String, Verdict> verdicts = new HashMap<>();
        Map<Track, List<Subject>> byTrack = subjects(runs).stream().collect(Collectors.groupingBy(Subject::track));
        List<String> series = byTrack.keySet().stream().map(Track::series).toList();
        Map<String, Ledgers.SignOffs> byProject = new HashMap<>();
        byTrack.forEach((track, subjects) -> add(
                track,
                subjects,
                SingletonSupplier.of(() -> ledgers.of(
                        track,
                        byProject.computeIfAbsent(track.project(), project -> ledgers.signOffs(project, series)))),
                verdicts));
        return verdicts;
    }

    private void add(Track track, List<Subject> subjects, Supplier<Ledger> ledger, Map<String, Verdict> verdicts) {
        Map<String, Verdict> settled = measurements.withoutRises(
                track, subjects.stream().map(Subject::key).distinct().toList());
        for (Subject subject : subjects) {
            if (!subject.complete() || subject.merged()) {
                verdicts.put(subject.run(), Verdict.unjudged(subject.merged()));
            } else {
                Optional.ofNullable(settled.get(subject.key()))
                        .or(() -> ledger.get()
                                .own(subject.key(), subject.ref(), subject.run())
                                .map(Ledger.Ruling::verdict))
                        .ifPresent(verdict -> verdicts.put(subject.run(), verdict));
            }
        }
    }

    private List<Subject> subjects(List<String> runs) {
        return Ids.inBatches(
                runs,
                batch -> jdbc.sql(
                                "select r.id, project, series, work is not null, coalesce(commit_id, r.id), branch, complete, merged, pull_request from "
                                        + Ids.TABLE + " left join run r on r.id = ids.id where r.revision is not null")
                        .param(batch)
                        .query((row, number) -> new Subject(
                                row.getString(1),
                                new Track(row.getString(2), row.getString(3), row.getBoolean(4)),
                                row.getString(5),
                                new Ref(row.getString(6), row.getObject(9, Integer.class)),
                                row.getBoolean(7),
                                row.getBoolean(8)))
                        .list());
    }
}
