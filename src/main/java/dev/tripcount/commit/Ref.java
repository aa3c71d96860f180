package dev.tripcount.commit;

import dev.tripcount.storage.Sha256;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The line of work that a run belongs to: a branch, or a pull request, whose branch may be a fork's and have any name. */
public record Ref(String branch, @Nullable Integer pullRequest) {
    public static Ref ofBranch(String branch) {
        return new Ref(branch, null);
    }

    /** The number in a title such as {@code #7}. */
    public static Optional<Integer> pullRequestOf(String title) {
        return title.matches("#\\d{1,9}") ? Optional.of(Integer.valueOf(title.substring(1))) : Optional.empty();
    }

    public boolean isMain(String mainBranch) {
        return pullRequest == null && branch.equals(mainBranch);
    }

    /** A pull request keeps its number in a merge queue, where its branch is another. */
    public boolean isSameChange(Ref other) {
        return (pullRequest != null && other.pullRequest != null)
                ? pullRequest.equals(other.pullRequest)
                : branch.equals(other.branch);
    }

    /** Runs that share this are repeats. A pull request's runs are never pooled with main's, whatever commit they name. */
    public String commitKey(String commit) {
        return pullRequest == null ? commit : Sha256.of(commit, pullRequest);
    }

    public String title() {
        return pullRequest == null ? branch : "#" + pullRequest;
    }
}
