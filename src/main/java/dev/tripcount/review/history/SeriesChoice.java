package dev.tripcount.review.history;

import dev.tripcount.project.Projects;
import dev.tripcount.review.SeriesRuns;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Picks one of a project's series, and gives its newest run, which stands for it. */
@Service
public class SeriesChoice {
    private static final int MOST_SERIES = 50;

    private final Runs runs;
    private final Projects projects;
    private final SeriesRuns series;

    SeriesChoice(Runs runs, Projects projects, SeriesRuns series) {
        this.runs = runs;
        this.projects = projects;
        this.series = series;
    }

    /** One run for each series, the series last uploaded to first. */
    public List<Run> all(String project) {
        String main = projects.get(project).settings().mainBranch();
        return series.newestOfEachSeries(project, main, MOST_SERIES).stream()
                .flatMap(id -> runs.find(id).stream())
                .toList();
    }

    public Run pick(String project, SeriesFilter filter) {
        Optional<Run> found = filter.series() == null
                ? filter.first(all(project))
                : series.newestOf(
                                project,
                                filter.series(),
                                projects.get(project).settings().mainBranch())
                        .flatMap(runs::find);
        return found.orElseThrow(() -> Problem.notFound("The project " + project + " has no whole run in such a series."
                + " Each of its runs names its series, workload and environment."));
    }
}
