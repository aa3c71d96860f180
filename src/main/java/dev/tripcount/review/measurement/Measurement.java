package dev.tripcount.review.measurement;

import dev.tripcount.review.Verdict;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What was measured of one commit against its baseline: all that verdicts need, its own and later commits'.
 *
 * @param commit the key that its runs share
 * @param parent the newest commit of its baseline
 * @param outcome its verdict if nothing rose
 * @param stale true from a change of its runs or its baseline until it has been measured again
 */
public record Measurement(
        String commit,
        @Nullable String parent,
        boolean onMain,
        Instant committedAt,
        Verdict outcome,
        boolean stale,
        Changes changes) {}
