package dev.tripcount.source.lines;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.lines.ImpliedLines;
import dev.tripcount.profile.lines.LineProfile;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Permissions;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.source.RunSources;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Provides a run's per-line figures, beside its sources. */
@Service
public class RunLines {

    private record Kept(Optional<String> version, AnnotatedRun run) {}

    private final RunViews views;
    private final RunSources sources;

    private final Permissions permissions;
    private final Cache<RunView, Kept> kept =
            Caffeine.newBuilder().weakKeys().softValues().build();

    RunLines(RunViews views, RunSources sources, Permissions permissions) {
        this.views = views;
        this.sources = sources;
        this.permissions = permissions;
    }

    /** Omits the sources unless the caller may read them. */
    AnnotatedRun forCaller(Run run) {
        AnnotatedRun all = of(run);
        return permissions.allow(Permission.READ, run.project()) ? all : new AnnotatedRun(all.lines(), null);
    }

    public SourceTexts texts(Run run) {
        return new SourceTexts(sources.version(run).isEmpty() ? null : forCaller(run));
    }

    public AnnotatedRun of(Run run) {
        RunView view = views.of(run);
        Optional<String> version = sources.version(run);
        Kept known = kept.getIfPresent(view);
        if (known != null && known.version().equals(version)) {
            return known.run();
        }
        LineProfile lines = known == null ? figures(view) : known.run().lines();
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

    public static LineProfile figures(RunView view) {
        Profile profile = view.profile();
        return new LineProfile(view.analysis(), profile.lines().isEmpty() ? ImpliedLines.of(profile) : profile.lines());
    }
}
