/** LLVM's raw and indexed instrumentation profiles, which hold what its text form holds. */
@NullMarked
package dev.tripcount.format.llvmbinary;

import org.jspecify.annotations.NullMarked;
