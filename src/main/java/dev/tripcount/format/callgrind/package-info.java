/** The Callgrind format, from Valgrind, Xdebug and others. See cl-format.xml and dump.c in Valgrind. */
@NullMarked
package dev.tripcount.format.callgrind;

import org.jspecify.annotations.NullMarked;
