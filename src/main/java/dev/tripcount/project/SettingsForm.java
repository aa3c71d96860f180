package dev.tripcount.project;

import dev.tripcount.profile.text.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The fields of the settings page, each named by its path in the settings' JSON. */
final class SettingsForm {
    public record Field(String path, String label, String help) {
        public String valueIn(JsonNode settings) {
            JsonNode value = settings.at("/" + path.replace('.', '/'));
            if (value.isArray()) {
                return value.valueStream().map(JsonNode::asString).collect(Collectors.joining(", "));
            }
            return value.isNumber() ? value.decimalValue().stripTrailingZeros().toPlainString() : value.asString("");
        }
    }

    public record Group(String title, String help, List<Field> fields) {}

    private static final String SHOWN = "shown.";

    private static final String HURDLES = "A function has regressed only when its rise clears all of these.";

    static final List<Group> GROUPS = List.of(
            new Group(
                    "Project",
                    "Where the code lives, and how long its runs stay.",
                    List.of(
                            new Field(
                                    "main_branch",
                                    "Main branch",
                                    "Its runs are the baseline. An upload that names no branch goes on it."),
                            new Field("repository_url", "Repository address", "Commits link to it."),
                            new Field(
                                    "retention_days",
                                    "Keep runs for",
                                    "Days; empty is for ever. Pinned runs and baselines always stay."))),
            new Group(
                    "Analysis",
                    "These apply to every run of the project, old ones too.",
                    List.of(
                            new Field(
                                    "thresholds.hot_set_share",
                                    "Hot set",
                                    "The share of the weight that it holds, up to 1."),
                            new Field("thresholds.hot_calls", "Hot function: calls", "Hot above this many calls."),
                            new Field(
                                    "thresholds.hot_cycles",
                                    "Hot function: cycles",
                                    "Or above this many total cycles."),
                            new Field(
                                    "thresholds.listed_calls",
                                    "Listed as hot: calls",
                                    "In the list of hot functions from here."),
                            new Field(
                                    "thresholds.predictable_bias",
                                    "Predictable branch",
                                    "One way takes more than this share."),
                            new Field(
                                    "thresholds.hot_loop_iterations", "Hot loop", "Above this many iterations in all."),
                            new Field("thresholds.unroll_average", "Unroll: average", "Average trips are below this."),
                            new Field("thresholds.unroll_max", "Unroll: maximum", "The most trips are below this."),
                            new Field("thresholds.hot_block_executions", "Hot block", "Above this many executions."),
                            new Field(
                                    "thresholds.devirtualize_share",
                                    "Dominant target",
                                    "It takes more than this share of the calls."),
                            new Field(
                                    "thresholds.candidate_benefit",
                                    "Candidate",
                                    "Its benefit, out of 100, is above this."))),
            new Group("Regressions in exact counts", HURDLES, riseThresholds("exact", "events")),
            new Group("Regressions in samples and times", HURDLES, riseThresholds("sampled", "samples")),
            new Group(
                    "Checks",
                    "A stored check keeps the settings that it was made with, until it is checked again.",
                    List.of(
                            new Field("regression.history_runs", "Baseline", "How many main-branch runs, up to 100."),
                            new Field(
                                    "regression.inconclusive_above",
                                    "Inconclusive",
                                    "If only a rise above this share of the program could be seen."),
                            new Field(
                                    "regression.failing_advisories",
                                    "Advisories that fail a check",
                                    "Any of loop, branch, indirect_call, hint and time."),
                            new Field(
                                    "regression.own_code",
                                    "The project's own code",
                                    "Corrects the guess: names or files, such as com.acme.*, !*/generated/*."))));

    private static List<Field> riseThresholds(String kind, String things) {
        String path = "regression." + kind + ".";
        return List.of(
                new Field(path + "rise", "Big for itself", "A fraction of the function's own level."),
                new Field(path + "share", "Big for the program", "A fraction of the total."),
                new Field(path + "count", "At least", "This many " + things + "."),
                new Field(path + "noise", "Above the noise", "This many times."));
    }

    private SettingsForm() {}

    /** A refusal that starts with a setting's name, with the form's label in its place. */
    static String labelled(String refusal) {
        String name = refusal.split(" ", 2)[0];
        return GROUPS.stream()
                .flatMap(group -> group.fields().stream())
                .filter(field -> ("." + field.path()).endsWith("." + name))
                .findFirst()
                .map(field -> Words.quoted(field.label()) + refusal.substring(name.length()))
                .orElse(refusal);
    }

    /** The fields that differ from what the page first showed, so that saving does not undo what someone else has changed since. */
    static Map<String, String> edited(Map<String, String> form) {
        return form.entrySet().stream()
                .filter(field -> !field.getValue().equals(form.get(SHOWN + field.getKey())))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Some fields as settings. An empty one restores the default. */
    static ObjectNode changes(Map<String, String> form) {
        ObjectNode changes = JsonNodeFactory.instance.objectNode();
        GROUPS.stream()
                .flatMap(group -> group.fields().stream())
                .map(Field::path)
                .forEach(path -> {
                    String value = form.get(path);
                    int dot = path.lastIndexOf('.');
                    if (value != null) {
                        ObjectNode parent = dot < 0
                                ? changes
                                : changes.withObject(
                                        "/" + path.substring(0, dot).replace('.', '/'));
                        parent.put(path.substring(dot + 1), value.isBlank() ? null : value.strip());
                    }
                });
        return changes;
    }
}
