/** Gives a run in the metric that a request asks for. */
@NullMarked
package dev.tripcount.run.metric;

import org.jspecify.annotations.NullMarked;
