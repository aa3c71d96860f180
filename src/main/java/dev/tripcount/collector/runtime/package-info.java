/**
 * The code that runs inside a profiled program on every event. The agent moves these classes into {@code java.lang},
 * where every module and class loader can see them, so they use nothing but {@code java.base}, and each other.
 */
@NullMarked
package dev.tripcount.collector.runtime;

import org.jspecify.annotations.NullMarked;
