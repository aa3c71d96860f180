/** The native format: the JSON of Machine Dialect's profile-guided optimiser, with a few optional fields. */
@NullMarked
package dev.tripcount.format.nativejson;

import org.jspecify.annotations.NullMarked;
