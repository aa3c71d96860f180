/** The durable queue of messages: in order within a lane, retried with backoff, and sent by one replica. */
@NullMarked
package dev.tripcount.notify.delivery;

import org.jspecify.annotations.NullMarked;
