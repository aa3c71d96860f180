package dev.tripcount.review.cause;

import dev.tripcount.review.Finding;
import dev.tripcount.review.measurement.RunContents;
import dev.tripcount.run.Run;
import dev.tripcount.storage.blob.BlobStoreDown;
import dev.tripcount.web.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The source lines of one report's findings. A verdict never waits for them: once they cannot be read, the rest are unknown. */
public final class Causes {
    /** Only the first findings of a check or a commit are given their lines. */
    public static final int MOST_FINDINGS = 50;

    private final Function<Finding, Cause> search;
    private final Map<Finding, Cause> found = new HashMap<>();
    private @Nullable RuntimeException failure;

    Causes(Function<Finding, Cause> search) {
        this.search = search;
    }

    /** For runs that are not stored. */
    public static Causes among(List<Run> runs, RunContents contents) {
        Map<String, Run> byId = runs.stream().collect(Collectors.toMap(Run::id, run -> run));
        return new Causes(finding -> {
            Run head = Objects.requireNonNull(byId.get(finding.firstRun()));
            return CauseSearch.mayHaveLines(finding)
                    ? CauseSearch.find(
                            finding,
                            contents.annotated(head).sources() == null ? null : byId.get(finding.baseRun()),
                            head,
                            contents)
                    : Cause.UNKNOWN;
        });
    }

    public Cause of(Finding finding) {
        try {
            return found.computeIfAbsent(finding, failure == null ? search : unread -> Cause.UNKNOWN);
        } catch (Problem | BlobStoreDown busyOrDown) {
            failure = busyOrDown;
            return Cause.UNKNOWN;
        }
    }

    /** Those found so far, for a caller that is about to take a lock. */
    public Causes known() {
        return new Causes(finding -> found.getOrDefault(finding, Cause.UNKNOWN));
    }

    /** Throws what kept some from being found, for a caller that can try again. */
    public void requireAll() {
        if (failure != null) {
            throw failure;
        }
    }
}
