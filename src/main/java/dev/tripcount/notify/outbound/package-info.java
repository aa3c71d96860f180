/** The only path by which an HTTP request leaves the server. */
@NullMarked
package dev.tripcount.notify.outbound;

import org.jspecify.annotations.NullMarked;
