/** A method's control flow: its basic blocks and natural loops. */
@NullMarked
package dev.tripcount.collector.agent.flow;

import org.jspecify.annotations.NullMarked;
