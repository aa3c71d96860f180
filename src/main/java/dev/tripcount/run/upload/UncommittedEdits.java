package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Labels;
import dev.tripcount.storage.Ids;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an upload says about edits that were not committed. Such a run goes under a commit and a branch of its own, on
 * top of the clean commit, so that it is judged like any other and is never taken for main's.
 *
 * @param id tells one state of the edits from another. Runs that share it are repeats
 */
record UncommittedEdits(List<String> files, String id) {
    private static final int MOST_FILES = 100;
    private static final int LONGEST_NAME = 200;

    /** Null for a run of a clean commit. */
    static @Nullable UncommittedEdits of(Function<String, @Nullable String> given) {
        List<String> files = requireNonNullElse(given.apply("edited_files"), "")
                .replace("\0", "")
                .lines()
                .map(String::strip)
                .filter(file -> !file.isEmpty())
                .limit(MOST_FILES)
                .map(file -> Words.shortened(file, LONGEST_NAME))
                .toList();
        String id = Inputs.label("edits_id", given.apply("edits_id"));
        if (id != null && (files.isEmpty() || !id.matches("\\w{1,40}"))) {
            throw Problem.badRequest(
                    "edits_id goes with edited_files, and takes up to 40 letters and digits, such as a hash of the diff.");
        }
        return files.isEmpty() ? null : new UncommittedEdits(files, Objects.requireNonNullElseGet(id, Ids::next));
    }

    @Nullable
    String commitAbove(@Nullable String clean) {
        return clean == null ? null : Words.shortened(clean, LONGEST_NAME) + "-edited-" + id;
    }

    Labels applyTo(Labels clean) {
        return new Labels(
                // No branch of git has a space in its name.
                Words.shortened(clean.branch(), LONGEST_NAME) + " (edited)",
                commitAbove(clean.commit()),
                clean.ancestry(),
                clean.committedAt(),
                clean.workload(),
                clean.environment(),
                clean.work(),
                clean.link(),
                null,
                null,
                "",
                String.join("\n", files),
                clean.production());
    }
}
