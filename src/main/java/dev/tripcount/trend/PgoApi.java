package dev.tripcount.trend;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.Lineages;
import dev.tripcount.commit.Ref;
import dev.tripcount.explore.export.Export;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.ProjectSettings;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.upload.Merges;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** A stable URL from which a build gets the merge of main's newest profiles, for profile-guided optimisation. */
@RestController
@Tag(name = "Downloads")
record PgoApi(Projects projects, Runs runs, SeriesChoice choice, Lineages lineages, Merges merges) {
    private static final int MOST_RUNS = 100;
    private static final int MOST_NAMED = 20;

    @GetMapping(Requests.API + "/projects/{project}/pgo")
    @Needs(Permission.READ)
    @Operation(
            summary = "Download the merge of a series' newest main-branch runs",
            description =
                    "format is as for an export, and by default the runs' own. The header Tripcount-Runs names the runs.")
    void pgo(
            @PathVariable String project,
            @ParameterObject SeriesFilter filter,
            @RequestParam @Nullable String format,
            @RequestParam(name = "runs", defaultValue = "5") int count,
            HttpServletResponse response)
            throws IOException {
        int most = Inputs.upTo(MOST_RUNS, "runs", count);
        Export asked = format == null ? null : Export.named(format);
        ProjectSettings settings = projects.get(project).settings();
        Run newest = onlySeries(project, settings.mainBranch(), filter, asked);
        List<String> ids = lineages.of(newest.track()).newest(Ref.ofBranch(settings.mainBranch()), most).stream()
                .map(CommitRun::id)
                .toList();
        Merges.Sum sum = merges.sum(runs.getAll(project, ids).stream());
        response.setHeader("Tripcount-Runs", String.join(",", ids));
        requireNonNullElse(asked, forItsCompiler(sum.profile()))
                .send(new Analysis(sum.profile(), settings.thresholds()), List.of(), sum.warnings(), project, response);
    }

    private static Export forItsCompiler(Profile profile) {
        if (profile.measure().format().equals(Export.LLVM_TEXT.id())) {
            return Export.LLVM_TEXT;
        }
        return profile.stacks().size() > 0 ? Export.PPROF : Export.NATIVE;
    }

    /** Go accepts only samples/count and cpu/nanoseconds, so no heap, block, mutex or goroutine profile. */
    private static boolean suitsACompiler(Measure measure) {
        if (measure.format().equals(Export.PPROF.id())) {
            return "samples".equals(measure.metric())
                    || ("cpu".equals(measure.metric()) && measure.weightUnit().equals("nanoseconds"));
        }
        return !measure.weightUnit().equals("bytes");
    }

    /** A build must never get one series today and another tomorrow, so an ambiguous filter is rejected. */
    private Run onlySeries(String project, String mainBranch, SeriesFilter filter, @Nullable Export asked) {
        List<Run> onMain = choice.all(project, filter)
                .filter(run -> run.labels().ref().isMain(mainBranch))
                .toList();
        List<Run> fitting = onMain.stream()
                .filter(run -> (asked != null && asked != Export.PPROF) || suitsACompiler(run.measure()))
                .toList();
        if (fitting.isEmpty() && !onMain.isEmpty()) {
            throw Problem.notFound("The project " + project + " has no CPU profile on " + mainBranch
                    + " in such a series, only " + onMain.get(0).measure().describe()
                    + ", which a compiler would refuse. Upload a CPU profile.");
        }
        List<Run> ofFormat = fitting.stream()
                .filter(run -> asked != null && run.measure().format().equals(asked.id()))
                .toList();
        List<Run> found = ofFormat.isEmpty() ? fitting : ofFormat;
        if (found.isEmpty()) {
            throw Problem.notFound(
                    "The project " + project + " has no complete run on " + mainBranch + " in such a series.");
        }
        if (found.size() > 1) {
            throw Problem.badRequest("Several series fit. Give workload, environment, metric or series: "
                    + found.stream()
                            .limit(MOST_NAMED)
                            .map(run -> run.series() + " (" + run.labels().workload() + ", "
                                    + run.labels().environment() + ", "
                                    + run.measure().describe() + ")")
                            .collect(Collectors.joining("; "))
                    + (found.size() > MOST_NAMED ? "; and " + (found.size() - MOST_NAMED) + " more." : "."));
        }
        return found.get(0);
    }
}
