/** Distinguishes regressions from noise, and explains them. docs/reference/regressions.md states the rule. */
@NullMarked
package dev.tripcount.rule;

import org.jspecify.annotations.NullMarked;
