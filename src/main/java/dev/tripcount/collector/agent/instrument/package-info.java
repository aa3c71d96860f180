/** Adds probes to bytecode, and keeps a plan of what each counter means. */
@NullMarked
package dev.tripcount.collector.agent.instrument;

import org.jspecify.annotations.NullMarked;
