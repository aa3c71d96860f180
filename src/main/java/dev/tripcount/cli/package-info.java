/** The jar's commands, which check profiles with no server, and fill a project from a repository's history. */
@NullMarked
package dev.tripcount.cli;

import org.jspecify.annotations.NullMarked;
