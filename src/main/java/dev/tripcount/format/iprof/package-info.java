/** GraalVM Native Image's profiles. See PGO-IprofFileFormat.md in GraalVM's manual. */
@NullMarked
package dev.tripcount.format.iprof;

import org.jspecify.annotations.NullMarked;
