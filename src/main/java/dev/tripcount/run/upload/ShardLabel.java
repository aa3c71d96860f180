package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Labels;
import dev.tripcount.web.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which part of a run an upload is: {@code number} of {@code count}, from 1. */
public record ShardLabel(String group, int number, int count) {
    private static final Pattern SHARD = Pattern.compile("(\\d{1,4})/(\\d{1,4})");
    private static final int MOST_SHARDS = 1_000;

    static @Nullable ShardLabel of(@Nullable String shard, @Nullable String group, @Nullable String commit) {
        if (shard == null) {
            if (group != null) {
                throw Problem.badRequest(
                        "group names the run that a shard belongs to. Give shard too, such as shard=2/4.");
            }
            return null;
        }
        Matcher parts = SHARD.matcher(shard);
        int number = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
        if (number < 1 || number > Integer.parseInt(parts.group(2)) || Integer.parseInt(parts.group(2)) > MOST_SHARDS) {
            throw Problem.badRequest("shard cannot be " + Words.quoted(shard)
                    + ". Give its number, from 1, and how many there are" + " (up to 1,000), such as 2/4.");
        }
        if (group == null && commit == null) {
            throw Problem.badRequest("A shard needs commit or group, to say which run it belongs to.");
        }
        return new ShardLabel(requireNonNullElse(group, Labels.DEFAULT), number, Integer.parseInt(parts.group(2)));
    }
}
