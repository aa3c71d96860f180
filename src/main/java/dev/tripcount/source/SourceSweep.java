package dev.tripcount.source;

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

/** Deletes a source tree with the last run that uses it, and later the files that no tree references. */
@Service
public class SourceSweep {
    private static final int BATCH = 1_000;

    private final SourceTrees trees;
    private final SourceObjects objects;
    private final Runs runs;
    private final Writes writes;

    /** The projects with no tree removed since their last sweep. Empty after a restart, so all get swept. */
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

    /** @param expiry sources older than this are deleted if their commit has no run; null to keep them */
    public void sweep(String project, @Nullable Instant expiry) {
        Locks locks = Locks.within(project, Locks.Topic.SOURCES);
        if (expiry != null) {
            writes.run(
                    locks,
                    () -> trees.commitsBefore(project, expiry).stream()
                            .filter(commit -> runs.ofCommit(project, commit).isEmpty())
                            .forEach(commit -> remove(SourceOwner.ofCommit(project, commit))));
        }
        // Take the lock, so that any write that is removing a tree has committed.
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

    /**
     * The digests that the project's trees reference. Manifests are kept apart from files, since a file may have the
     * same text as a manifest.
     */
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
