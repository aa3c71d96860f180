/** Tells a regression from noise, and says what explains it. docs/reference/regressions.md states the rule. */
@NullMarked
package dev.tripcount.diff.regression;

import org.jspecify.annotations.NullMarked;
