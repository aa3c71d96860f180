/** Distinguishes regressions from noise, and explains them. docs/reference/regressions.md states the rule. */
@NullMarked
package dev.tripcount.diff.regression;

import org.jspecify.annotations.NullMarked;
