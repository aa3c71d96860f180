package dev.tripcount.cli;

import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.source.Edits;
import dev.tripcount.format.Limits;
import dev.tripcount.format.NamedFile;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.ReadingSum;
import dev.tripcount.format.SourceFiles;
import dev.tripcount.format.columns.PartSum;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.lines.LineProfile;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.measurement.RunContents;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunView;
import dev.tripcount.source.RunSources;
import dev.tripcount.source.SourceEdits;
import dev.tripcount.source.SourceTree;
import dev.tripcount.source.lines.AnnotatedRun;
import dev.tripcount.source.lines.RunLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Runs that are read from files, and held in memory. */
final class LocalRuns implements RunContents {

    /** @param metrics a run for each that is judged, the files' default first */
    record Read(List<Run> metrics, List<String> warnings) {}

    private record Held(RunView view, @Nullable SourceTree sources) {}

    private final Map<String, Held> held = new HashMap<>();
    private final Map<String, AnnotatedRun> annotated = new HashMap<>();

    /** @param metric as in an upload: one's name, all, or null */
    Read read(List<Path> files, @Nullable SourceTree sources, @Nullable String metric) throws IOException {
        // Readers make files beside those that they read, and the user's folder may be read-only.
        Path folder = Files.createTempDirectory("tripcount");
        try {
            List<NamedFile> copies = new ArrayList<>();
            for (Path file : files) {
                if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
                    throw new Refusal("Cannot read the file " + Words.quoted(file.toString()) + ".");
                }
                Path copy = Files.copy(file, folder.resolve(String.valueOf(copies.size())));
                copies.add(new NamedFile(String.valueOf(file.getFileName()), copy));
            }
            return sum(copies, sources, metric);
        } catch (ProfileException refused) {
            throw files.size() == 1 ? refused.in(String.valueOf(files.get(0).getFileName())) : refused;
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    private Read sum(List<NamedFile> files, @Nullable SourceTree sources, @Nullable String metric) throws IOException {
        ReadContext context = new ReadContext(Limits.defaults(), "all".equals(metric) ? null : metric)
                .with(Objects.requireNonNullElse(sources, SourceFiles.NONE), false);
        Reading reading = ReadingSum.of(files, context, UnaryOperator.identity());
        boolean all = "all".equals(metric) || (metric == null && context.checksAllMetrics());
        return new Read(
                Stream.concat(
                                Stream.of(reading.chosen()),
                                reading.otherMetrics().stream()
                                        .filter(other -> all)
                                        .map(reading.other()))
                        .map(profile -> hold(profile, sources))
                        .toList(),
                context.warnings());
    }

    private Run hold(Profile profile, @Nullable SourceTree sources) {
        Analysis analysis = new Analysis(profile, Thresholds.DEFAULTS);
        Run run = Run.unstored(analysis);
        held.put(run.id(), new Held(new RunView(analysis), sources));
        return run;
    }

    private Held held(Run run) {
        return requireNonNull(held.get(run.id()));
    }

    @Override
    public RunView view(Run run) {
        return held(run).view();
    }

    @Override
    public Run narrowed(Run run, Set<String> tests) {
        return hold(PartSum.of(view(run).profile(), tests), held(run).sources());
    }

    @Override
    public AnnotatedRun annotated(Run run) {
        return annotated.computeIfAbsent(run.id(), id -> {
            LineProfile lines = RunLines.figures(view(run));
            SourceTree sources = held(run).sources();
            return new AnnotatedRun(
                    lines, sources == null ? null : sources.match(lines.files().keySet()));
        });
    }

    @Override
    public Edits edits(Run base, Run head) {
        SourceTree before = held(base).sources();
        SourceTree after = held(head).sources();
        return before == null || after == null
                ? Edits.UNKNOWN
                : SourceEdits.of(
                        before.match(RunSources.files(view(base).profile())),
                        after.match(RunSources.files(view(head).profile())));
    }
}
