package dev.tripcount.run;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.project.Project;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Inputs;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Manages pinned runs: reference points such as releases, against which slow drift shows. */
@Service
public class Pins {
    public record Pin(String run, String label, String series, Instant committedAt) {}

    /** An outer join, so that H2 starts from the few pins, and not from the many runs. */
    private static final String PINNED = "pin p left join run r on r.id = p.run_id";

    private final JdbcClient jdbc;
    private final Runs runs;
    private final Writes writes;

    Pins(JdbcClient jdbc, Runs runs, Writes writes) {
        this.runs = runs;
        this.jdbc = jdbc;
        this.writes = writes;
    }

    public void pin(Run run, @Nullable String label) {
        String checked =
                requireNonNullElse(Inputs.label("label", label), run.names().title());
        writes.run(Locks.within(run.project(), Locks.Topic.SIGN_OFFS), () -> {
            unpin(run);
            runs.checkedWith(run)
                    .forEach(judged -> jdbc.sql("insert into pin (run_id, label) values (?, ?)")
                            .params(judged.id(), checked)
                            .update());
        });
    }

    public void unpin(Run run) {
        writes.run(
                Locks.within(run.project(), Locks.Topic.SIGN_OFFS),
                () -> runs.checkedWith(run)
                        .forEach(judged -> jdbc.sql("delete from pin where run_id = ?")
                                .param(judged.id())
                                .update()));
    }

    public Optional<String> label(String runId) {
        return jdbc.sql("select label from pin where run_id = ?")
                .param(runId)
                .query(String.class)
                .optional();
    }

    /** The labels of a project's pinned runs, by run. */
    public Map<String, String> labels(Project project) {
        return of(project).stream().collect(Collectors.toMap(Pin::run, Pin::label));
    }

    /** The newest commit first. */
    public List<Pin> of(Project project) {
        return jdbc.sql("select r.id as run, p.label, r.series, r.committed_at from " + PINNED
                        + " where r.project = ? order by r.committed_at desc, r.created_at desc")
                .param(project.name())
                .query(Pin.class)
                .list();
    }

    /** The id of the newest pinned run that can be compared with this one. */
    public Optional<String> newestFor(Run run) {
        return jdbc.sql("select r.id from " + PINNED + " where r.series = ? and (r.work is null) = ?"
                        + " order by r.committed_at desc, r.created_at desc limit 1")
                .params(run.series(), run.labels().work() == null)
                .query(String.class)
                .optional();
    }
}
