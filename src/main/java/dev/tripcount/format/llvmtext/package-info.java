/** LLVM's instrumentation profiles as text, from {@code llvm-profdata merge --text}. See InstrProfReader.cpp in LLVM. */
@NullMarked
package dev.tripcount.format.llvmtext;

import org.jspecify.annotations.NullMarked;
