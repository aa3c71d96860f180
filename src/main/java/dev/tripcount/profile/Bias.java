package dev.tripcount.profile;

import dev.tripcount.profile.text.Words;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How often a branch went one way, in the plainest terms that are known to be right. */
public record Bias(Way way, long count, long otherwise) {

    /** What a format means by "taken". */
    public enum Way {
        TRUE("true", "false", "the condition is true"),
        JUMP("jumps", "falls through", "the branch jumps"),
        FIRST_ARM("first arm", "second arm", "the first arm runs"),
        TAKEN("taken", "not taken", "the branch is taken");

        private final String word;
        private final String opposite;
        private final String clause;

        Way(String word, String opposite, String clause) {
            this.word = word;
            this.opposite = opposite;
            this.clause = clause;
        }

        public static Way of(Measure measure, Branch branch) {
            if (branch.takenIsTrue()) {
                return TRUE;
            }
            return switch (measure.format()) {
                case "callgrind", "gcov" -> JUMP;
                case "lcov" -> FIRST_ARM;
                default -> isAgents(measure) ? JUMP : TAKEN;
            };
        }

        public String word() {
            return word;
        }

        public String opposite() {
            return opposite;
        }

        /** To follow "how often". */
        public String clause() {
            return clause;
        }
    }

    private static final Pattern TESTED_FIRST = Pattern.compile("\\s*(?:}\\s*else\\s+)?(?:if|while|for)\\s*\\(.*");
    private static final Pattern MAY_JUMP_IF_TRUE = Pattern.compile("\\|\\||!\\s*\\(|\\bdo\\b|\\s\\?\\s");

    private static boolean isAgents(Measure measure) {
        return measure.format().equals(Measure.NATIVE) && "work".equals(measure.metric());
    }

    public static Bias of(Measure measure, Branch branch) {
        return new Bias(Way.of(measure, branch), branch.taken(), branch.notTaken());
    }

    /** javac jumps when a condition is false, unless it has an "or" in it. Only the source tells. */
    public static Bias of(Measure measure, Branch branch, @Nullable String file, @Nullable String line) {
        boolean jumpsIfFalse = isAgents(measure)
                && branch.location().endsWith(":if")
                && file != null
                && file.endsWith(".java")
                && line != null
                && TESTED_FIRST.matcher(line).matches()
                && !MAY_JUMP_IF_TRUE.matcher(line).find()
                && line.chars().filter(it -> it == '(').count()
                        == line.chars().filter(it -> it == ')').count();
        return jumpsIfFalse ? new Bias(Way.TRUE, branch.notTaken(), branch.taken()) : of(measure, branch);
    }

    /** Null if it never ran, or a count is unknown. */
    public @Nullable Double share() {
        long total = Counts.add(count, otherwise);
        return total <= 0 ? null : (Double) ((double) count / (double) total);
    }

    /** Such as "true 11%". */
    public String inWords() {
        Double share = share();
        return share == null ? "unknown" : way.word() + " " + Words.percent(share);
    }
}
