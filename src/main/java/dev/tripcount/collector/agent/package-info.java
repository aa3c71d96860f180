/** The JVM agent: it starts up, chooses classes, and writes the profile. docs/reference/agent.md describes what it records. */
@NullMarked
package dev.tripcount.collector.agent;

import org.jspecify.annotations.NullMarked;
