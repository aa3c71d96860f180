package dev.tripcount.explore.export;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.CommandLines;
import dev.tripcount.format.Limits;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Permissions;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunPart;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.Originals;
import dev.tripcount.run.upload.LimitSettings;
import dev.tripcount.web.Downloads;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API)
@Tag(name = "Downloads")
class ExportApi {
    private final RequestedRuns requested;
    private final RunViews views;
    private final Originals originals;

    private final Permissions permissions;
    private final Limits limits;

    private final RunMetrics metrics;

    ExportApi(
            RunMetrics metrics,
            RequestedRuns requested,
            RunViews views,
            Originals originals,
            Permissions permissions,
            LimitSettings limits) {
        this.metrics = metrics;
        this.permissions = permissions;
        this.limits = limits.forReading();
        this.requested = requested;
        this.views = views;
        this.originals = originals;
    }

    @GetMapping("/runs/{id}/original")
    @Needs(Permission.READ)
    @Operation(
            summary = "Download a file exactly as it was sent",
            description = "part counts from 0, in the order of the run's parts."
                    + " A file that may hold environment variables or command lines is only for maintainers.")
    void original(@PathVariable String id, @RequestParam @Nullable Integer part, HttpServletResponse response)
            throws IOException {
        Run run = requested.get(id);
        RunPart file = part(run.parts(), part);
        if (!permissions.allow(Permission.MAINTAIN, run.project())) {
            refuseCommandLines(file, run);
        }
        Downloads.begin(response, MediaType.APPLICATION_OCTET_STREAM_VALUE, name(file, run));
        response.setContentLengthLong(file.size());
        try (InputStream content = originals.open(file.sha256())) {
            content.transferTo(response.getOutputStream());
        }
    }

    private void refuseCommandLines(RunPart file, Run run) throws IOException {
        try (InputStream content = originals.open(file.sha256())) {
            if (CommandLines.mayBeIn(run.measure().format(), content, limits)) {
                throw new Problem(
                        HttpStatus.FORBIDDEN,
                        "This file may hold environment variables, system properties or command lines, so only a"
                                + " maintainer can download it. An export has the counts without them.");
            }
        }
    }

    private String name(RunPart file, Run run) throws IOException {
        if (!file.name().equals(RunPart.UNNAMED)) {
            return file.name();
        }
        try (InputStream content = originals.open(file.sha256())) {
            return OriginalName.of(run.measure().format(), content);
        }
    }

    private static RunPart part(List<RunPart> parts, @Nullable Integer index) {
        if (parts.isEmpty()) {
            throw Problem.notFound("A merged run has no original. Download those of its sources, or an export.");
        }
        String choice = "This run has " + Words.count(parts.size(), "file") + ". Give part, from 0 to "
                + (parts.size() - 1) + ".";
        if (index == null && parts.size() > 1) {
            throw Problem.badRequest(choice);
        }
        if (index != null && (index < 0 || index >= parts.size())) {
            throw Problem.notFound(choice);
        }
        return parts.get(requireNonNullElse(index, 0));
    }

    @GetMapping("/runs/{id}/export")
    @Operation(
            summary = "Download a run written afresh",
            description =
                    "format is native, machine-dialect, csv or text; or pprof, collapsed or llvm-text, where the run has what they need.")
    void export(
            @PathVariable String id, @RequestParam(defaultValue = "native") String format, HttpServletResponse response)
            throws IOException {
        Export export = Export.named(format);
        Run run = requested.get(id);
        Analysis analysis = views.of(run).analysis();
        boolean isVisitor = !permissions.allow(Permission.READ, run.project());
        UnaryOperator<Profile> allowed =
                profile -> isVisitor ? profile.withHeader(profile.header().withoutMetadata()) : profile;
        if (isVisitor) {
            analysis = new Analysis(allowed.apply(analysis.profile()), analysis.thresholds());
        }
        // They are read before the answer begins, while a failure can still be reported.
        List<Profile> others = export != Export.NATIVE || run.tests() != null
                ? List.of()
                : run.metrics().stream()
                        .filter(metric -> !metric.name().equals(run.metricName()))
                        .map(metric -> allowed.apply(
                                views.of(metrics.in(run, metric.name())).profile()))
                        .toList();
        export.send(analysis, others, run.receipt().warnings(), run.project() + "-" + run.id(), response);
    }
}
