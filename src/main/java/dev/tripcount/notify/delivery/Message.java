package dev.tripcount.notify.delivery;

/**
 * A notification to send.
 *
 * @param lane messages to one destination that share a lane are sent one at a time, in order
 * @param title for the list of deliveries
 * @param digest of the content
 * @param repeats whether it is sent even if the last one in its lane has the same digest
 */
public record Message(String lane, String title, String digest, String body, boolean repeats) {}
