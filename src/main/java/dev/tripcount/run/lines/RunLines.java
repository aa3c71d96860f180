package dev.tripcount.run.lines;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.format.Formats;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.ImpliedLines;
import dev.tripcount.profile.lines.LineCounter;
import dev.tripcount.profile.lines.LineProfile;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Permissions;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.source.RunSources;
import dev.tripcount.run.store.Sections;
import dev.tripcount.run.upload.OriginalReader;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.storage.blob.Blob;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Provides a run's per-line figures. They are read from the original file on first use, and then stored. */
@Service
public class RunLines {
    private static final Logger LOG = LoggerFactory.getLogger(RunLines.class);

    private record Kept(Optional<String> version, AnnotatedRun run) {}

    private final Runs runs;
    private final RunViews views;
    private final RunSources sources;
    private final Sections sections;
    private final OriginalReader originals;
    private final Writes writes;
    private final Permissions permissions;
    private final Cache<RunView, Kept> kept =
            Caffeine.newBuilder().weakKeys().softValues().build();

    RunLines(
            Runs runs,
            RunViews views,
            RunSources sources,
            Sections sections,
            OriginalReader originals,
            Writes writes,
            Permissions permissions) {
        this.permissions = permissions;
        this.runs = runs;
        this.views = views;
        this.sources = sources;
        this.sections = sections;
        this.originals = originals;
        this.writes = writes;
    }

    /** Omits the sources unless the caller may read them. */
    AnnotatedRun forCaller(Run run) {
        AnnotatedRun all = of(run);
        return permissions.allow(Permission.READ, run.project()) ? all : new AnnotatedRun(all.lines(), null);
    }

    public AnnotatedRun of(Run run) {
        RunView view = views.of(run);
        Optional<String> version = sources.version(run);
        Kept known = kept.getIfPresent(view);
        if (known != null && known.version().equals(version)) {
            return known.run();
        }
        LineProfile lines = known == null
                ? new LineProfile(view.analysis(), read(run, view.profile()))
                : known.run().lines();
        AnnotatedRun annotated = new AnnotatedRun(
                lines,
                version.map(it -> sources.match(run, it, lines.files().keySet()))
                        .orElse(null));
        kept.put(view, new Kept(version, annotated));
        return annotated;
    }

    /** Warnings about a run's sources, if it has any. Empty if the server is too busy to check. */
    public List<String> warnings(Run run) {
        try {
            return sources.version(run).isEmpty() ? List.of() : of(run).warnings();
        } catch (Problem busy) {
            return List.of();
        }
    }

    private List<FunctionLines> read(Run run, Profile profile) {
        List<FunctionLines> listed = Formats.byId(run.measure().format()).listsLines() ? listed(run) : List.of();
        return listed.isEmpty() ? ImpliedLines.of(profile) : listed;
    }

    private List<FunctionLines> listed(Run run) {
        Optional<List<FunctionLines>> stored = run.stored() ? sections.lines(run.id()) : Optional.empty();
        if (stored.isPresent()) {
            return stored.get();
        }
        List<FunctionLines> lines;
        try {
            lines = run.merged()
                    ? summed(run)
                    : originals.read(run, run.measure().metric(), true).lines();
        } catch (ProfileException refused) {
            LOG.warn("The lines of the run {} cannot be read: {}", run.id(), refused.getMessage());
            return List.of();
        }
        if (run.stored()) {
            Blob packed = sections.pack(lines);
            writes.run(Locks.run(run.project(), run.id()), () -> sections.putLines(run.id(), run.revision(), packed));
        }
        return lines;
    }

    /** A partial sum would look complete, so a merged run has no lines once one of its runs is deleted. */
    private List<FunctionLines> summed(Run merge) {
        LineCounter sum = new LineCounter(bytes -> {});
        for (String id : merge.receipt().sources()) {
            List<FunctionLines> part = runs.find(id)
                    .map(run -> run.metricName().equals(merge.metricName())
                            ? listed(run)
                            : originals
                                    .read(run, merge.measure().metric(), true)
                                    .lines())
                    .orElse(List.of());
            if (part.isEmpty()) {
                return part;
            }
            sum.addAll(part);
        }
        return sum.build();
    }
}
