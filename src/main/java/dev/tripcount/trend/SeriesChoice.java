package dev.tripcount.trend;

import dev.tripcount.project.Projects;
import dev.tripcount.review.baseline.SeriesRuns;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.review.measurement.Measurements;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.web.Problem;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Picks one of a project's series, and returns its newest run to represent it. */
@Service
public class SeriesChoice {
    private final JdbcClient jdbc;
    private final Runs runs;
    private final Projects projects;
    private final SeriesRuns series;
    private final Measurements measurements;

    SeriesChoice(JdbcClient jdbc, Runs runs, Projects projects, SeriesRuns series, Measurements measurements) {
        this.measurements = measurements;
        this.jdbc = jdbc;
        this.runs = runs;
        this.projects = projects;
        this.series = series;
    }

    /**
     * One run for each matching series, the most recently uploaded first, and the series of an upload's additional
     * metrics last. Runs are loaded lazily.
     */
    public Stream<Run> all(String project, SeriesFilter filter) {
        String main = projects.get(project).settings().mainBranch();
        Map<String, String> given = filter.columns();
        return jdbc
                .sql(
                        "select series from run where project = :project and complete and not merged"
                                + given.keySet().stream()
                                        .map(column -> " and " + column + " = :" + column)
                                        .collect(Collectors.joining())
                                + " group by series order by max(case when upload_id is null then created_at end) desc nulls last, max(created_at) desc")
                .param("project", project)
                .params(given)
                .query((row, number) -> row.getString(1))
                .list()
                .stream()
                .flatMap(id -> series.newestOf(project, id, main).flatMap(runs::find).stream())
                .map(run -> tip(run, main));
    }

    /** The latest time may not be the newest commit: commits can share a time, and a late upload may have none. */
    private Run tip(Run latest, String main) {
        Track track = Track.of(latest);
        String commit = latest.commitKey();
        String tip = measurements.tipAbove(track, commit);
        return tip.equals(commit)
                ? latest
                : series.lastOf(track, tip, main).flatMap(runs::find).orElse(latest);
    }

    public Run pick(String project, SeriesFilter filter) {
        // A series id is enough, so ignore the labels.
        SeriesFilter wanted = filter.series() == null || filter.series().isEmpty()
                ? filter
                : new SeriesFilter(filter.series(), null, null, null);
        return all(project, wanted)
                .findFirst()
                .orElseThrow(() -> Problem.notFound("The project " + project + " has no complete run in such a series."
                        + " Each of its runs names its series, workload and environment."));
    }
}
