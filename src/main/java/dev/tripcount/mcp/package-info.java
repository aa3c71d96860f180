/** Read-only tools for coding agents, over the Model Context Protocol. */
@NullMarked
package dev.tripcount.mcp;

import org.jspecify.annotations.NullMarked;
