/** The JSON of {@code llvm-cov export}. See CoverageExporterJson.cpp in LLVM. */
@NullMarked
package dev.tripcount.format.llvmcov;

import org.jspecify.annotations.NullMarked;
