/** The only way by which a request leaves the server. */
@NullMarked
package dev.tripcount.notify.outbound;

import org.jspecify.annotations.NullMarked;
