package dev.tripcount.commit;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.project.Projects;
import dev.tripcount.storage.Sha256;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Service;

/**
 * Gives a track's lineage as the database has it now. The last one is kept only to spare reading every run again: each
 * use holds it against the ids and revisions that are stored, so nothing has to invalidate it.
 */
@Service
public class Lineages {
    /** About 1.5 KB each. */
    private static final int MOST_KEPT_RUNS = 30_000;

    private final CommitRuns runs;
    private final CommitGraph graph;
    private final Projects projects;
    private final Cache<Track, Lineage> last = Caffeine.newBuilder()
            .maximumWeight(MOST_KEPT_RUNS)
            .weigher(
                    (Track track, Lineage lineage) -> Math.min(lineage.uploads().size() + 1, MOST_KEPT_RUNS / 2))
            .expireAfterAccess(Duration.ofDays(1))
            .build();

    Lineages(CommitRuns runs, CommitGraph graph, Projects projects) {
        this.runs = runs;
        this.graph = graph;
        this.projects = projects;
    }

    public Lineage of(Track track) {
        String mainBranch = projects.settings(track.project()).mainBranch();
        Lineage known = requireNonNullElse(last.getIfPresent(track), new Lineage(Map.of(), mainBranch));
        Map<String, Upload> uploads = new HashMap<>(2 * known.uploads().size());
        List<String> changed = new ArrayList<>();
        runs.revisions(track).forEach((id, revision) -> {
            Upload upload = known.uploads().get(id);
            if (upload != null && upload.run().revision() == revision) {
                uploads.put(id, upload);
            } else {
                changed.add(id);
            }
        });
        if (changed.isEmpty() && uploads.size() == known.uploads().size() && mainBranch.equals(known.mainBranch())) {
            return known;
        }
        List<CommitRun> added = runs.withIds(changed);
        Map<String, String> contents = runs.contents(changed);
        graph.prefetch(added.stream().map(CommitRun::ancestry));
        added.forEach(run -> uploads.put(
                run.id(),
                new Upload(
                        run,
                        run.key(),
                        graph.ancestors(run.ancestry()).toList(),
                        Sha256.of(run.work(), contents.get(run.id())))));
        Lineage lineage = new Lineage(uploads, mainBranch);
        last.put(track, lineage);
        return lineage;
    }
}
