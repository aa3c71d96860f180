/** Webhooks, signed as the Standard Webhooks specification says. */
@NullMarked
package dev.tripcount.notify.webhook;

import org.jspecify.annotations.NullMarked;
