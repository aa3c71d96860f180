package dev.tripcount.run;

import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an uploader says about a run.
 *
 * @param ancestors commits, comma-separated, newest first
 * @param work the units of work that the run did, by which its weights are divided before it is compared
 * @param link the CI job's address
 */
@Embeddable
public record Labels(
        String branch,
        @Column(name = "commit_id") @Nullable String commit,
        String ancestors,
        Instant committedAt,
        String workload,
        String environment,
        @Nullable Double work,
        @Nullable String link) {

    public static final String DEFAULT = "default";

    public List<String> ancestorList() {
        return ancestors.isEmpty() ? List.of() : List.of(ancestors.split(","));
    }
}
