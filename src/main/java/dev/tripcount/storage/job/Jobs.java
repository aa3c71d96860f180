package dev.tripcount.storage.job;

import dev.tripcount.storage.Database;
import dev.tripcount.storage.Ids;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * The queue. A mark is only ever inserted, so a write that makes one waits for nobody. A job is done when the marks that
 * were there before it began are deleted, so one that comes meanwhile has it done again.
 */
@Repository
public class Jobs {
    /** The marks of a replica that has died are taken over after this long. */
    static final Duration LEASE = Duration.ofSeconds(4);

    private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);
    private static final String ONE = "project = ? and kind = ? and subject = ?";
    private static final String LEASED = "current_timestamp + interval '" + LEASE.toSeconds() + "' second";

    /** @param details what each mark said of its cause */
    public record Marks(Job job, List<String> ids, Set<String> details, int failures) {}

    private record Mark(String id, String detail, int failures) {}

    private final JdbcClient jdbc;
    private final JdbcTemplate batches;
    private final boolean replicated;
    private final String server = Ids.next();

    Jobs(JdbcClient jdbc, JdbcTemplate batches, Database database) {
        this.jdbc = jdbc;
        this.batches = batches;
        this.replicated = database == Database.POSTGRESQL;
    }

    /** Within a write, the marks are committed with it or not at all. */
    public void mark(List<Job> jobs, String detail, Instant dueAt) {
        batches.batchUpdate(
                "insert into job (id, project, kind, subject, detail, due_at, failures) values (?, ?, ?, ?, ?, ?, 0)",
                jobs.stream()
                        .map(job ->
                                new Object[] {Ids.next(), job.project(), job.kind(), job.subject(), detail, utc(dueAt)})
                        .toList());
    }

    public void mark(Job job, Instant dueAt) {
        mark(List.of(job), "", dueAt);
    }

    /** The subjects of a project's jobs of one kind that are not done. */
    public Set<String> waiting(String project, String kind) {
        return new HashSet<>(jdbc.sql("select subject from job where project = ? and kind = ?")
                .params(project, kind)
                .query((row, number) -> row.getString(1))
                .list());
    }

    public boolean isWaiting(Job job) {
        return jdbc.sql("select count(*) from job where " + ONE)
                        .params(key(job))
                        .query(Long.class)
                        .single()
                > 0;
    }

    /** Why the last try failed; empty if there was none. */
    public Optional<String> failure(Job job) {
        return jdbc.sql("select error from job where " + ONE + " and error is not null limit 1")
                .params(key(job))
                .query(String.class)
                .optional();
    }

    /** The newest first, so that a backlog holds up nothing that someone has just done. */
    List<Job> due(String kind, int most) {
        return jdbc.sql(
                        "select project, kind, subject from job where kind = ? and due_at <= ?"
                                + " and (holder is null or holder = ? or held_until < current_timestamp) order by kind, due_at desc limit ?")
                .params(kind, utc(Instant.now()), server, most)
                .query((row, number) -> new Job(row.getString(1), row.getString(2), row.getString(3)))
                .list();
    }

    /** Empty if the job is done, or another replica has it. */
    Optional<Marks> claim(Job job) {
        if (replicated
                && jdbc.sql("update job set holder = ?, held_until = " + LEASED + " where " + ONE
                                        + " and (holder is null or holder = ? or held_until < current_timestamp)"
                                        + " and not exists (select 1 from job where " + ONE
                                        + " and holder <> ? and held_until >= current_timestamp)")
                                .param(server)
                                .params(key(job))
                                .param(server)
                                .params(key(job))
                                .param(server)
                                .update()
                        == 0) {
            return Optional.empty();
        }
        List<Mark> marks = jdbc.sql("select id, detail, failures from job where " + ONE)
                .params(key(job))
                .query(Mark.class)
                .list();
        return marks.stream()
                .map(Mark::failures)
                .max(Comparator.naturalOrder())
                .map(failures -> new Marks(
                        job,
                        marks.stream().map(Mark::id).toList(),
                        marks.stream().map(Mark::detail).collect(Collectors.toSet()),
                        failures));
    }

    void renewLeases() {
        if (replicated) {
            jdbc.sql("update job set held_until = " + LEASED
                            + " where id in (select id from job where holder = ? for update skip locked)")
                    .param(server)
                    .update();
        }
    }

    /**
     * A handler calls it within the write that stores its result, if readers must see the two change together.
     *
     * @return false if the job was done already
     */
    public boolean done(Marks marks) {
        return Arrays.stream(batches.batchUpdate(
                        "delete from job where id = ?",
                        marks.ids().stream().map(id -> new Object[] {id}).toList()))
                .anyMatch(rows -> rows != 0);
    }

    void failed(Marks marks, String error) {
        Duration backoff =
                Collections.min(List.of(Duration.ofSeconds(1L << Math.min(marks.failures(), 10)), LONGEST_BACKOFF));
        batches.batchUpdate(
                "update job set failures = ?, error = ?, due_at = ?, holder = null where id = ?",
                marks.ids().stream()
                        .map(id -> new Object[] {
                            marks.failures() + 1, error, utc(Instant.now().plus(backoff)), id
                        })
                        .toList());
    }

    private static List<String> key(Job job) {
        return List.of(job.project(), job.kind(), job.subject());
    }

    private static OffsetDateTime utc(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }
}
