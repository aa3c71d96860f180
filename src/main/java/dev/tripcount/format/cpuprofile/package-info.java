/** V8's .cpuprofile, from Node and Chrome, in its present layout and the nested one before it. */
@NullMarked
package dev.tripcount.format.cpuprofile;

import org.jspecify.annotations.NullMarked;
