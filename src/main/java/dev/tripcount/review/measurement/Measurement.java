package dev.tripcount.review.measurement;

import dev.tripcount.rule.Verdict;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The stored result of comparing one commit with its baseline: all that its own and later verdicts need.
 *
 * @param commit the key that its runs share
 * @param parent the newest commit of its baseline
 * @param outcome its verdict if nothing rose
 *
 */
public record Measurement(
        String commit,
        @Nullable String parent,
        boolean onMain,
        Instant committedAt,
        Verdict outcome,

        Changes changes) {}
