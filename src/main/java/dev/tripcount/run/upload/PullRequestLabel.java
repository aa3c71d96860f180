package dev.tripcount.run.upload;

import dev.tripcount.profile.text.Words;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What an upload says about its pull request. */
record PullRequestLabel(int number, @Nullable String headCommit, List<Integer> queuedBehind) {
    private static final int MOST_AHEAD = 100;

    /** Null for an upload that is of none. */
    static @Nullable PullRequestLabel of(Function<String, @Nullable String> given) {
        String number = Inputs.label("pull_request", given.apply("pull_request"));
        String head = Inputs.label("head_commit", given.apply("head_commit"));
        String ahead = Inputs.text("queued_behind", given.apply("queued_behind"));
        if (number == null) {
            if (head != null || ahead != null) {
                throw Problem.badRequest("head_commit and queued_behind go with pull_request. Give its number too.");
            }
            return null;
        }
        if (head != null && Inputs.label("commit", given.apply("commit")) == null) {
            throw Problem.badRequest(
                    "head_commit needs commit, the merge that was profiled. Give that too, or the head as commit.");
        }
        List<Integer> others = Arrays.stream(ahead == null ? new String[0] : ahead.split("[,\\s]+"))
                .map(other -> number("queued_behind", other))
                .toList();
        if (others.size() > MOST_AHEAD) {
            throw Problem.badRequest(
                    "queued_behind holds " + others.size() + " pull requests. Send at most " + MOST_AHEAD + ".");
        }
        return new PullRequestLabel(number("pull_request", number), head, others);
    }

    private static int number(String name, String given) {
        if (!given.matches("[1-9]\\d{0,8}")) {
            throw Problem.badRequest(
                    name + " takes a pull request's number, such as 42, not " + Words.quoted(given) + ".");
        }
        return Integer.parseInt(given);
    }

    String queue() {
        return queuedBehind.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
}
