package dev.tripcount.cli;

/** Ends a command with one sentence for its user. */
final class Refusal extends RuntimeException {
    Refusal(String sentence) {
        super(sentence);
    }
}
