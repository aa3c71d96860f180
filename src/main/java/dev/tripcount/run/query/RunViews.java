package dev.tripcount.run.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.format.Limits;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Footprint;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.store.Sections;
import dev.tripcount.web.Problem;
import org.springframework.stereotype.Service;

/**
 * Keeps the runs that were used last decoded. They share one part of the heap with the profiles that are being read or
 * merged, and give way to those.
 */
@Service
public class RunViews {
    private record Key(String id, int revision, Thresholds thresholds) {}

    private static final int KIB = 1024;

    private final Sections sections;
    private final Projects projects;
    private final long budget = Limits.defaults().memory();
    private final Cache<Key, RunView> cache = Caffeine.newBuilder()
            .maximumWeight(budget / KIB)
            .<Key, RunView>weigher((key, view) -> (int) (Footprint.of(view.profile()) / KIB) + 1)
            .executor(Runnable::run)
            .build();

    private long leased;

    RunViews(Sections sections, Projects projects) {
        this.sections = sections;
        this.projects = projects;
    }

    public RunView of(Run run) {
        Key key = new Key(
                run.id(), run.revision(), projects.settings(run.project()).thresholds());
        RunView cached = cache.getIfPresent(key);
        if (cached != null) {
            return cached;
        }
        // Room is made first and given back at once: the cache must not be resized from inside its own loader.
        try (Lease room = lease()) {
            room.take(run.footprint());
        }
        return cache.get(
                key,
                missing -> new RunView(new Analysis(
                        sections.profile(run.id()).orElseThrow(() -> Runs.missing(run.id())), key.thresholds())));
    }

    /** Spares a new run's first page the decoding. */
    public void remember(Run run, Analysis analysis) {
        cache.put(new Key(run.id(), run.revision(), analysis.thresholds()), new RunView(analysis));
    }

    public Lease lease() {
        return new Lease();
    }

    /** Heap that the cache must leave free until this is closed. */
    public final class Lease implements AutoCloseable {
        private long held;

        private Lease() {}

        /** @throws Problem with 503 if others hold so much that this would not fit */
        public void growTo(long bytes) {
            synchronized (RunViews.this) {
                if (leased > held && leased - held + bytes > budget) {
                    throw Problem.unavailable(
                            "The server is reading other large profiles, and has no memory for this one yet.");
                }
                take(Math.max(bytes, held));
            }
        }

        private void take(long bytes) {
            synchronized (RunViews.this) {
                leased += bytes - held;
                held = bytes;
                cache.policy().eviction().orElseThrow().setMaximum(Math.max(budget - leased, 0) / KIB);
            }
        }

        @Override
        public void close() {
            take(0);
        }
    }
}
