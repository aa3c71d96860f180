package dev.tripcount.review.baseline;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Labels;
import dev.tripcount.run.Ref;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Sha256;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Gives a track's lineage as the database has it now. The last one is kept only to spare reading every run's ancestors
 * again: each use holds it against the ids and revisions that are stored, so nothing has to invalidate it.
 */
@Repository
public class Lineages {
    /** About 1 KB each. */
    private static final int MOST_KEPT_RUNS = 50_000;

    private final JdbcClient jdbc;
    private final Projects projects;
    private final Cache<Track, Lineage> last = Caffeine.newBuilder()
            .maximumWeight(MOST_KEPT_RUNS)
            .weigher(
                    (Track track, Lineage lineage) -> Math.min(lineage.uploads().size() + 1, MOST_KEPT_RUNS / 2))
            .expireAfterAccess(Duration.ofDays(1))
            .build();

    Lineages(JdbcClient jdbc, Projects projects) {
        this.jdbc = jdbc;
        this.projects = projects;
    }

    public Lineage of(Track track) {
        String mainBranch = projects.settings(track.project()).mainBranch();
        Lineage known = requireNonNullElse(last.getIfPresent(track), new Lineage(Map.of(), mainBranch));
        Map<String, Upload> uploads = new HashMap<>(2 * known.uploads().size());
        List<String> changed = new ArrayList<>();
        jdbc.sql("select id, revision from run where series = ? and complete = true and merged = false and work is "
                        + (track.withWork() ? "not null" : "null"))
                .param(track.series())
                .query(row -> {
                    Upload upload = known.uploads().get(row.getString(1));
                    if (upload != null && upload.revision() == row.getInt(2)) {
                        uploads.put(upload.run(), upload);
                    } else {
                        changed.add(row.getString(1));
                    }
                });
        if (changed.isEmpty() && uploads.size() == known.uploads().size() && mainBranch.equals(known.mainBranch())) {
            return known;
        }
        read(changed).forEach(upload -> uploads.put(upload.run(), upload));
        Lineage lineage = new Lineage(uploads, mainBranch);
        last.put(track, lineage);
        return lineage;
    }

    private List<Upload> read(List<String> ids) {
        return Ids.inBatches(
                ids,
                batch -> jdbc.sql(
                                "select r.id, r.revision, r.branch, coalesce(r.commit_id, r.id), r.ancestors, r.committed_at, r.created_at,"
                                        + " r.work, (select string_agg(p.sha256, ',' order by p.sha256) from run_part p where p.run_id = r.id), r.pull_request from "
                                        + Ids.TABLE + " left join run r on r.id = ids.id where r.revision is not null")
                        .param(batch)
                        .query((row, number) -> upload(row))
                        .list());
    }

    private static Upload upload(ResultSet row) throws SQLException {
        Ref ref = new Ref(row.getString(3).intern(), row.getObject(10, Integer.class));
        String commit = row.getString(4).intern();
        return new Upload(
                row.getString(1),
                row.getInt(2),
                ref,
                ref.commitKey(commit),
                commit,
                // A hundred runs name each commit.
                Labels.split(row.getString(5)).stream().map(String::intern).toList(),
                row.getObject(6, OffsetDateTime.class).toInstant(),
                row.getObject(7, OffsetDateTime.class).toInstant(),
                Sha256.of(row.getObject(8), row.getString(9)));
    }
}
