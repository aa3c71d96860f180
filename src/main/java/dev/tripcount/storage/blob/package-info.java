/** Where the bytes of blobs, originals and sources are kept: in their rows, or in S3. */
@NullMarked
package dev.tripcount.storage.blob;

import org.jspecify.annotations.NullMarked;
