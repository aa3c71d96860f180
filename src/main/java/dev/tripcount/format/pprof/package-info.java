/** The pprof protocol buffer. Field numbers are those of profile.proto in google/pprof. */
@NullMarked
package dev.tripcount.format.pprof;

import org.jspecify.annotations.NullMarked;
