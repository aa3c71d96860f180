package dev.tripcount.source;

import dev.tripcount.format.archive.SourceArchive;
import dev.tripcount.format.archive.SourceLimits;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.upload.LimitSettings;
import dev.tripcount.run.upload.Rereads;
import dev.tripcount.run.upload.Spool;
import dev.tripcount.run.upload.UploadQueue;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.storage.blob.Blob;
import dev.tripcount.web.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** Stores an archive as the sources of a commit or a run, replacing any earlier ones. */
@Service
public class SourceUploads {
    /** Published inside the write that gives runs their sources. */
    public record Arrived(List<Run> runs) {}

    /** @param runs the runs that use the sources so far, in each metric that is checked */
    public record Outcome(SourceReceipt receipt, List<Run> runs) {}

    private final SourceObjects objects;
    private final SourceTrees trees;
    private final SourceSweep sweep;
    private final Projects projects;
    private final Runs runs;
    private final UploadQueue uploadQueue;
    private final Writes writes;
    private final ApplicationEventPublisher events;
    private final SourceLimits limits;
    private final RunSources sources;
    private final Rereads rereads;

    SourceUploads(
            SourceObjects objects,
            SourceTrees trees,
            SourceSweep sweep,
            Projects projects,
            Runs runs,
            UploadQueue uploadQueue,
            Writes writes,
            ApplicationEventPublisher events,
            LimitSettings limits,
            RunSources sources,
            Rereads rereads) {
        this.sources = sources;
        this.rereads = rereads;
        this.objects = objects;
        this.trees = trees;
        this.sweep = sweep;
        this.projects = projects;
        this.runs = runs;
        this.uploadQueue = uploadQueue;
        this.writes = writes;
        this.events = events;
        this.limits = limits.forSources();
    }

    public Outcome store(SourceOwner owner, Spool spool) throws IOException {
        if (spool.paths().size() > 1) {
            throw Problem.badRequest("Sources come as one archive, and this request has "
                    + spool.paths().size() + " files.");
        }
        return uploadQueue.admit(spool.bytes(), () -> store(owner, spool.paths().get(0)));
    }

    private Outcome store(SourceOwner owner, Path archive) throws IOException {
        try (StagedObjects staged = new StagedObjects(archive.resolveSibling("staged"))) {
            Manifest manifest = new Manifest(new TreeMap<>());
            SourceArchive.Skipped skipped = SourceArchive.read(
                    archive,
                    limits,
                    (path, text) -> manifest.files().put(path, new Manifest.File(staged.add(text), (int)
                            text.lines().count())));
            // One whose files were all skipped is stored, since its receipt says why.
            if (manifest.files().isEmpty() && (trees.has(owner) || skipped.count() == 0)) {
                throw Problem.unprocessable("The archive holds no text file, so "
                        + (trees.has(owner)
                                ? "the sources that were sent before are kept."
                                : "no sources were stored."));
            }
            String root = manifest.write(staged::add);
            // Each workload's job sends the same sources. A run that still warns of something may have been cut off
            // from them.
            boolean unchanged = trees.root(owner).equals(Optional.of(root));
            List<String> missing = objects.missing(owner.project(), staged.digests());
            Set<String> added = new HashSet<>(missing);
            List<String> files = manifest.files().values().stream()
                    .map(Manifest.File::digest)
                    .toList();
            SourceReceipt receipt = new SourceReceipt(
                    files.size(),
                    files.stream().mapToLong(staged::length).sum(),
                    (int) files.stream().filter(added::contains).count(),
                    skipped.count(),
                    skipped.listed());
            // One write per batch, so that none holds the lock for long.
            put(owner.project(), staged, missing);
            List<Run> known = writes.get(locks(owner.project()), () -> publish(owner, staged, root, receipt));
            // A run that was stored at the same time may have been checked without these sources.
            List<Run> users = users(owner);
            Set<String> told = known.stream().map(Run::id).collect(Collectors.toSet());
            List<Run> late =
                    users.stream().filter(run -> !told.contains(run.id())).toList();
            if (!late.isEmpty()) {
                writes.run(Locks.inside(owner.project()), () -> announce(owner, late));
            }
            users.stream()
                    .filter(run -> trees.root(run).equals(Optional.of(root))
                            && !(unchanged && run.receipt().warnings().isEmpty()))
                    .forEach(run -> rereads.withSources(run, sources.files(owner.project(), root)));
            return new Outcome(receipt, users(owner));
        }
    }

    private void put(String project, StagedObjects staged, List<String> digests) {
        staged.inBatches(digests, batch -> {
            Map<String, Blob> blobs = objects.prepare(batch);
            writes.run(locks(project), () -> {
                projects.getOrCreate(project);
                objects.put(project, blobs);
            });
        });
    }

    private Locks locks(String project) {
        return projects.locksToWrite(project, Locks.within(project, Locks.Topic.SOURCES));
    }

    private List<Run> users(SourceOwner owner) {
        return owner.run().isEmpty()
                ? runs.ofCommit(owner.project(), owner.commit())
                : runs.checkedWith(runs.get(owner.run()));
    }

    private void announce(SourceOwner owner, List<Run> users) {
        writes.lock(
                Locks.series(owner.project(), users.stream().map(Run::series).toList()));
        events.publishEvent(new Arrived(users));
    }

    private List<Run> publish(SourceOwner owner, StagedObjects staged, String root, SourceReceipt receipt) {
        List<Run> users = users(owner);
        List<Optional<String>> before = users.stream().map(trees::root).toList();
        // No tree referenced these objects until now, so a sweep may have deleted some.
        put(owner.project(), staged, objects.missing(owner.project(), staged.digests()));
        sweep.remove(owner);
        trees.put(owner, root, receipt);
        announce(
                owner,
                IntStream.range(0, users.size())
                        .filter(i -> !trees.root(users.get(i)).equals(before.get(i)))
                        .mapToObj(users::get)
                        .toList());
        return users;
    }
}
