package dev.tripcount.project;

import static dev.tripcount.project.SettingsField.Kind.COUNT;
import static dev.tripcount.project.SettingsField.Kind.NUMBER;
import static dev.tripcount.project.SettingsField.Kind.PERCENT;
import static dev.tripcount.project.SettingsField.Kind.TEXT;

import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The fields of the settings page. */
final class SettingsForm {

    public record Group(String title, String help, List<SettingsField> fields) {}

    private static final String SHOWN = "shown.";
    private static final String ALL_OF_THESE =
            "A function's rise is listed when it passes all four. It then fails a check only if the function is watched.";

    static final List<Group> GROUPS = List.of(
            new Group(
                    "Project",
                    "Where the code lives, and how long its runs are kept.",
                    List.of(
                            new SettingsField(
                                    "main_branch",
                                    TEXT,
                                    "Main branch",
                                    "Its runs are the baseline. An upload that names no branch goes on it."),
                            new SettingsField(
                                    "repository_url", TEXT, "Repository address", "Commits and lines link to it."),
                            new SettingsField(
                                    "retention_days",
                                    COUNT,
                                    "Days to keep runs",
                                    "Empty is for ever. Pinned runs and baselines are always kept."))),
            new Group(
                    "Checks",
                    "Open pull requests follow these at once. A commit on main keeps its verdict until you press Check again.",
                    List.of(
                            new SettingsField(
                                    "regression.fail_above",
                                    PERCENT,
                                    "Fail above",
                                    "A workload fails when it costs this much more, beyond its noise. A drift fails at twice this."),
                            new SettingsField(
                                    "regression.watch",
                                    TEXT,
                                    "Watched functions",
                                    "Their own rise fails a check, whatever the whole does: parse_*, com.acme.Lexer.*"),
                            new SettingsField(
                                    "regression.history_runs",
                                    COUNT,
                                    "Baseline runs",
                                    "How many earlier runs on the main branch a run is compared with, up to 100."),
                            new SettingsField(
                                    "regression.inconclusive_above",
                                    PERCENT,
                                    "Inconclusive above",
                                    "A check is inconclusive if noise could hide a slowdown of this much."),
                            new SettingsField(
                                    "regression.failing_advisories",
                                    TEXT,
                                    "Advisories that fail a check",
                                    "Any of loop, branch, indirect_call, hint and time."),
                            new SettingsField(
                                    "regression.own_code",
                                    TEXT,
                                    "The project's own code",
                                    "Corrects the guess, by names or files: com.acme.*, !*/generated/*"))),
            new Group(
                    "Rises in exact counts",
                    ALL_OF_THESE + " For the JVM agent, Callgrind and coverage.",
                    riseFields("exact", "events")),
            new Group(
                    "Rises in samples and times",
                    ALL_OF_THESE + " For pprof, JFR, perf and other samplers.",
                    riseFields("sampled", "samples")),
            new Group(
                    "Hot code and hints",
                    "What the tables mark as hot, and what the Hints page lists. These apply to old runs too.",
                    List.of(
                            new SettingsField(
                                    "thresholds.hot_set_share",
                                    PERCENT,
                                    "Hot set",
                                    "The heaviest functions that together hold this much of the run."),
                            new SettingsField(
                                    "thresholds.hot_calls",
                                    COUNT,
                                    "Hot function: calls",
                                    "A function is hot above this many calls."),
                            new SettingsField(
                                    "thresholds.hot_cycles",
                                    COUNT,
                                    "Hot function: cycles",
                                    "It is also hot above this many cycles in all."),
                            new SettingsField(
                                    "thresholds.listed_calls",
                                    COUNT,
                                    "Listed function: calls",
                                    "The hints list a function from this many calls."),
                            new SettingsField(
                                    "thresholds.predictable_bias",
                                    PERCENT,
                                    "Predictable branch",
                                    "It goes one way more often than this."),
                            new SettingsField(
                                    "thresholds.hot_loop_iterations",
                                    COUNT,
                                    "Hot loop: iterations",
                                    "A loop is hot above this many in all."),
                            new SettingsField(
                                    "thresholds.unroll_average",
                                    NUMBER,
                                    "Unroll: average trips",
                                    "A candidate's average is below this."),
                            new SettingsField(
                                    "thresholds.unroll_max",
                                    COUNT,
                                    "Unroll: most trips",
                                    "A candidate's maximum is below this."),
                            new SettingsField(
                                    "thresholds.hot_block_executions",
                                    COUNT,
                                    "Hot block: executions",
                                    "A block is hot above this many."),
                            new SettingsField(
                                    "thresholds.devirtualize_share",
                                    PERCENT,
                                    "Dominant target",
                                    "It gets more than this of a call site's calls."),
                            new SettingsField(
                                    "thresholds.candidate_benefit",
                                    NUMBER,
                                    "Minimum benefit",
                                    "A hint's score, out of 100, must be above this."))));

    private SettingsForm() {}

    private static List<SettingsField> riseFields(String kind, String things) {
        String path = "regression." + kind + ".";
        return List.of(
                new SettingsField(path + "rise", PERCENT, "Minimum rise", "Of the function's own cost."),
                new SettingsField(
                        path + "share",
                        PERCENT,
                        "Minimum share of the program",
                        "The rise, against the whole program's cost."),
                new SettingsField(path + "count", COUNT, "Minimum count", "The rise, in " + things + "."),
                new SettingsField(
                        path + "noise",
                        NUMBER,
                        "Noise multiplier",
                        "Higher gives fewer false alarms, and misses more."));
    }

    /**
     * The fields that differ from what the page first showed, so that saving does not undo what someone else has changed since.
     *
     * @throws Problem that names the first wrong field by its label
     */
    static ObjectNode changes(Map<String, String> form) {
        ObjectNode changes = JsonNodeFactory.instance.objectNode();
        for (Group group : GROUPS) {
            for (SettingsField field : group.fields()) {
                String typed = form.get(field.path());
                String shown = form.get(SHOWN + field.path());
                try {
                    if (typed != null && !typed.equals(shown)) {
                        field.put(changes, typed);
                        ProjectSettings unused = ProjectSettings.DEFAULTS.with(changes);
                    }
                } catch (Problem refused) {
                    throw Problem.badRequest(field.reword(refused.detail(), group.title()))
                            .at(field.path());
                }
            }
        }
        return changes;
    }
}
