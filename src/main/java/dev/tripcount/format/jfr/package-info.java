/** Java Flight Recorder files, from the JDK or async-profiler, read with the JDK's own reader. */
@NullMarked
package dev.tripcount.format.jfr;

import org.jspecify.annotations.NullMarked;
