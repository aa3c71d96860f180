/** Notifies forges and webhooks when a commit's verdict changes. */
@NullMarked
package dev.tripcount.notify;

import org.jspecify.annotations.NullMarked;
