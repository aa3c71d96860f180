/**
 * The review model: checks, findings, verdicts, acceptances and mutes. Measurements and sign-offs are stored; finding
 * states and verdicts are derived.
 */
@NullMarked
package dev.tripcount.review;

import org.jspecify.annotations.NullMarked;
