package dev.tripcount.notify.delivery;

/**
 * Something to send.
 *
 * @param lane messages to one destination that share it are sent one at a time, in order
 * @param title for the list of deliveries
 * @param digest of what it says. One that says what the last in its lane did is dropped
 */
public record Message(String lane, String title, String digest, String body) {}
