/**
 * Records native profiles from inside a program: {@link Collector} for an interpreter or VM, and the agent for the JVM.
 */
@NullMarked
package dev.tripcount.collector;

import org.jspecify.annotations.NullMarked;
