/** The stored form of a profile: blobs of compressed columns, which can be read apart. */
@NullMarked
package dev.tripcount.format.columns;

import org.jspecify.annotations.NullMarked;
