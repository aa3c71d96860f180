package dev.tripcount.trend;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.project.Projects;
import dev.tripcount.review.measurement.Measurements;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunIndex;
import dev.tripcount.run.Runs;
import dev.tripcount.web.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Picks one of a project's series, and returns its newest run to represent it. */
@Service
public class SeriesChoice {
    private final RunIndex index;
    private final Runs runs;
    private final Projects projects;

    private final Measurements measurements;

    SeriesChoice(RunIndex index, Runs runs, Projects projects, Measurements measurements) {
        this.measurements = measurements;
        this.index = index;
        this.runs = runs;
        this.projects = projects;
    }

    /**
     * One run for each matching series, the most recently uploaded first, and the series of an upload's additional
     * metrics last. Runs are loaded lazily.
     */
    public Stream<Run> all(String project, SeriesFilter filter) {
        String main = projects.get(project).settings().mainBranch();
        return index.series(project, filter.columns()).stream()
                .flatMap(series -> index.newestOf(project, series, main).stream())
                .flatMap(latest -> runs.find(tip(latest, main).id()).stream());
    }

    /** The latest time may not be the newest commit: commits can share a time, and a late upload may have none. */
    private CommitRun tip(CommitRun latest, String main) {
        String tip = measurements.tipAbove(latest.track(), latest.key());
        return tip.equals(latest.key())
                ? latest
                : index.ofCommits(latest.track().project(), List.of(tip)).stream()
                        .filter(run -> run.comparable()
                                && run.track().equals(latest.track())
                                && run.ref().isMain(main))
                        .max(Comparator.comparing(CommitRun::createdAt))
                        .orElse(latest);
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
