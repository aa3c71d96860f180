package dev.tripcount.review.verdict;

import dev.tripcount.review.Verdict;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.review.measurement.Measurements;
import dev.tripcount.run.Ref;
import dev.tripcount.storage.Ids;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/** The verdicts of many runs at once, for lists. */
@Service
public class Verdicts {
    private record Subject(
            String run, Track track, String commit, Ref ref, boolean complete, boolean merged, boolean allMetrics) {
        String key() {
            return ref.commitKey(commit);
        }
    }

    private final JdbcClient jdbc;
    private final Measurements measurements;
    private final FindingStateLoader stateLoader;

    Verdicts(JdbcClient jdbc, Measurements measurements, FindingStateLoader stateLoader) {
        this.jdbc = jdbc;
        this.measurements = measurements;
        this.stateLoader = stateLoader;
    }

    /** By upload, over all the metrics that are checked. An upload that has not been measured yet has no entry. */
    public Map<String, Verdict> of(List<String> uploads) {
        return of(uploads, (upload, series) -> true);
    }

    /** The same, over only the wanted series of each upload. */
    Map<String, Verdict> of(List<String> uploads, BiPredicate<String, String> wanted) {
        List<Subject> subjects = subjects(uploads);
        Map<String, List<Subject>> byUpload = new HashMap<>();
        for (Subject subject : subjects) {
            byUpload.put(
                    subject.run(),
                    Stream.concat(Stream.of(subject), furtherMetrics(subject).stream())
                            .filter(each ->
                                    wanted.test(subject.run(), each.track().series()))
                            .toList());
        }
        Map<String, Verdict> each =
                judge(byUpload.values().stream().flatMap(List::stream).toList());
        Map<String, Verdict> joined = new HashMap<>();
        byUpload.forEach((upload, metrics) -> {
            List<Verdict> known = metrics.stream()
                    .map(subject -> each.get(subject.run()))
                    .filter(Objects::nonNull)
                    .toList();
            if (known.contains(Verdict.REGRESSED) || (!known.isEmpty() && known.size() == metrics.size())) {
                joined.put(upload, Verdict.join(known));
            }
        });
        return joined;
    }

    /** By run, each in its own metric alone. */
    public Map<String, Verdict> ofEach(List<String> runs) {
        return judge(subjects(runs));
    }

    private List<Subject> furtherMetrics(Subject first) {
        return first.allMetrics()
                ? subjects(jdbc.sql("select id from run where project = ? and upload_id = ?")
                        .params(first.track().project(), first.run())
                        .query((row, number) -> row.getString(1))
                        .list())
                : List.of();
    }

    private Map<String, Verdict> judge(List<Subject> all) {
        Map<String, Verdict> verdicts = new HashMap<>();
        Map<Track, List<Subject>> byTrack = all.stream().collect(Collectors.groupingBy(Subject::track));
        List<String> series = byTrack.keySet().stream().map(Track::series).toList();
        Map<String, FindingStateLoader.SignOffs> byProject = new HashMap<>();
        byTrack.forEach((track, subjects) -> add(
                track,
                subjects,
                SingletonSupplier.of(() -> stateLoader.of(
                        track,
                        byProject.computeIfAbsent(track.project(), project -> stateLoader.signOffs(project, series)))),
                verdicts));
        return verdicts;
    }

    private void add(
            Track track, List<Subject> subjects, Supplier<FindingStates> findingStates, Map<String, Verdict> verdicts) {
        Map<String, Verdict> settled = measurements.withoutRises(
                track, subjects.stream().map(Subject::key).distinct().toList());
        for (Subject subject : subjects) {
            if (!subject.complete() || subject.merged()) {
                verdicts.put(subject.run(), Verdict.unjudged(subject.merged()));
            } else {
                Optional.ofNullable(settled.get(subject.key()))
                        .or(() -> findingStates
                                .get()
                                .own(subject.key(), subject.ref(), subject.run())
                                .map(FindingStates.Ruling::verdict))
                        .ifPresent(verdict -> verdicts.put(subject.run(), verdict));
            }
        }
    }

    private List<Subject> subjects(List<String> runs) {
        return Ids.inBatches(
                runs,
                batch -> jdbc.sql(
                                "select r.id, project, series, work is not null, coalesce(commit_id, r.id), branch, complete, merged, pull_request, all_metrics from "
                                        + Ids.TABLE + " left join run r on r.id = ids.id where r.revision is not null")
                        .param(batch)
                        .query((row, number) -> new Subject(
                                row.getString(1),
                                new Track(row.getString(2), row.getString(3), row.getBoolean(4)),
                                row.getString(5),
                                new Ref(row.getString(6), row.getObject(9, Integer.class)),
                                row.getBoolean(7),
                                row.getBoolean(8),
                                row.getBoolean(10)))
                        .list());
    }
}
