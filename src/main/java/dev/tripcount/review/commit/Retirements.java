package dev.tripcount.review.commit;

import dev.tripcount.commit.Series;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.RunIndex;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Problem;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Tracks series that were retired for good, so that no commit waits for them. Their runs are still checked. */
@Service
public class Retirements {
    public record Retirement(String series, String title, String who, Instant createdAt) {}

    /** Published inside the write that adds or removes a retirement. */
    public record Changed(String project) {}

    private final JdbcClient jdbc;
    private final RunIndex runs;
    private final Writes writes;
    private final ApplicationEventPublisher events;

    Retirements(JdbcClient jdbc, RunIndex runs, Writes writes, ApplicationEventPublisher events) {
        this.runs = runs;
        this.jdbc = jdbc;
        this.writes = writes;
        this.events = events;
    }

    public void retire(String project, String seriesId, String who) {
        writes.run(Locks.within(project, Locks.Topic.SIGN_OFFS), () -> {
            Series series = runs.series(project, seriesId)
                    .orElseThrow(() -> Problem.notFound("The project " + project + " has no series "
                            + Words.quoted(seriesId) + ". A commit's verdict names the series that it is missing."));
            remove(project, seriesId);
            jdbc.sql("insert into retirement (project, series, title, who, created_at) values (?, ?, ?, ?, ?)")
                    .params(project, seriesId, series.title(), who, Ids.now().atOffset(ZoneOffset.UTC))
                    .update();
            events.publishEvent(new Changed(project));
        });
    }

    public void undo(String project, String seriesId) {
        writes.run(Locks.within(project, Locks.Topic.SIGN_OFFS), () -> {
            if (!remove(project, seriesId)) {
                throw Problem.notFound("The series " + Words.quoted(seriesId) + " is not retired in this project.");
            }
            events.publishEvent(new Changed(project));
        });
    }

    private boolean remove(String project, String seriesId) {
        return jdbc.sql("delete from retirement where project = ? and series = ?")
                        .params(project, seriesId)
                        .update()
                > 0;
    }

    /** The newest first. */
    public List<Retirement> of(String project) {
        return jdbc.sql(
                        "select series, title, who, created_at from retirement where project = ? order by created_at desc")
                .param(project)
                .query(Retirement.class)
                .list();
    }

    Set<String> seriesOf(String project) {
        return of(project).stream().map(Retirement::series).collect(Collectors.toSet());
    }
}
