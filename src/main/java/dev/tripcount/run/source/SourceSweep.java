package dev.tripcount.run.source;

import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** Deletes sources with the last run that uses them, and later the files that no tree names any more. */
@Service
public class SourceSweep {
    private static final int BATCH = 1_000;

    private final SourceTrees trees;
    private final SourceObjects objects;
    private final Runs runs;
    private final Writes writes;

    /** The projects that have lost no tree since their last sweep. After a start, any may have. */
    private final Set<String> clean = ConcurrentHashMap.newKeySet();

    SourceSweep(SourceTrees trees, SourceObjects objects, Runs runs, Writes writes) {
        this.trees = trees;
        this.objects = objects;
        this.runs = runs;
        this.writes = writes;
    }

    @EventListener
    void removeWith(Runs.Removed removed) {
        for (Run run : removed.runs()) {
            remove(SourceOwner.ofRun(run));
            String commit = run.labels().commit();
            if (commit != null
                    && trees.root(run).isPresent()
                    && runs.ofCommit(run.project(), commit).isEmpty()) {
                remove(SourceOwner.ofCommit(run.project(), commit));
            }
        }
    }

    void remove(SourceOwner owner) {
        if (trees.remove(owner)) {
            clean.remove(owner.project());
        }
    }

    /** @param expiry before which sources go if their commit never got a run; null to keep them */
    public void sweep(String project, @Nullable Instant expiry) {
        Locks locks = Locks.within(project, Locks.Topic.SOURCES);
        if (expiry != null && writes.get(locks, () -> trees.removeUnused(project, expiry))) {
            clean.remove(project);
        }
        // Under the lock, so that a write that is removing a tree just now has committed.
        if (!writes.get(locks, () -> clean.add(project))) {
            return;
        }
        Marks marks = new Marks(project);
        List<String> unused =
                objects.digests(project).stream().filter(marks.update()::lack).toList();
        for (int from = 0; from < unused.size(); from += BATCH) {
            List<String> batch = unused.subList(from, Math.min(from + BATCH, unused.size()));
            writes.run(
                    locks,
                    () -> objects.delete(
                            project, batch.stream().filter(marks.update()::lack).toList()));
        }
    }

    /** What the project's trees name. Lists are kept apart from files, since a file may have a list's very text. */
    private final class Marks {
        private final String project;
        private final Set<String> lists = new HashSet<>();
        private final Set<String> files = new HashSet<>();

        Marks(String project) {
            this.project = project;
        }

        Marks update() {
            for (String root : trees.roots(project)) {
                for (String page : lists.add(root) ? Manifest.pages(objects.text(project, root)) : List.<String>of()) {
                    if (lists.add(page)) {
                        Manifest.page(objects.text(project, page)).values().forEach(file -> files.add(file.digest()));
                    }
                }
            }
            return this;
        }

        boolean lack(String digest) {
            return !lists.contains(digest) && !files.contains(digest);
        }
    }
}
