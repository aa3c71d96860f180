package dev.tripcount.run.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Footprint;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.store.Sections;
import org.springframework.stereotype.Service;

/** Keeps the runs that were used last decoded, within a share of the heap. */
@Service
public class RunViews {
    private record Key(String id, int revision, Thresholds thresholds) {}

    private static final int KIB = 1024;

    private final Sections sections;
    private final Projects projects;

    // The values are soft as well, so that a large upload can take the memory back.
    private final Cache<Key, RunView> cache = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() * 2 / 3 / KIB)
            .<Key, RunView>weigher((key, view) -> (int) (Footprint.of(view.profile()) / KIB) + 1)
            .softValues()
            .build();

    RunViews(Sections sections, Projects projects) {
        this.sections = sections;
        this.projects = projects;
    }

    public RunView of(Run run) {
        Key key = new Key(
                run.id(), run.revision(), projects.settings(run.project()).thresholds());
        return cache.get(
                key,
                missing -> new RunView(new Analysis(
                        sections.profile(run.id()).orElseThrow(() -> Runs.missing(run.id())), key.thresholds())));
    }

    /** Spares a new run's first page the decoding. */
    public void remember(Run run, Analysis analysis) {
        cache.put(new Key(run.id(), run.revision(), analysis.thresholds()), new RunView(analysis));
    }
}
