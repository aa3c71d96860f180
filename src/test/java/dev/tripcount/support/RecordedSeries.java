package dev.tripcount.support;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.Identity;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.rule.Evidence;
import dev.tripcount.rule.Judgement;
import dev.tripcount.rule.Profiles;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.rule.Rule;
import dev.tripcount.rule.RunTotals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import tools.jackson.databind.JsonNode;

/**
 * Sampled runs of one real program, judged by the rule alone.
 *
 * @param slowed by the function that was made to do more
 * @param added by the same: the work that this adds to the program, as a fraction
 */
public record RecordedSeries(
        String name, List<Run> unchanged, Map<String, List<Run>> slowed, Map<String, Double> added) {
    public static final Path RECORDED = Path.of("src/test/resources/series");

    public record Run(Comparison.Side side, RunTotals runTotals) {
        public static Run of(Profile profile) {
            Analysis analysis = new Analysis(profile, Thresholds.DEFAULTS);
            return new Run(
                    new Comparison.Side(analysis, 1),
                    RunTotals.of(
                            profile.measure(),
                            analysis.ranking().total(),
                            profile.header().totalSamples(),
                            null));
        }

        public Profile profile() {
            return side.analysis().profile();
        }

        /** The same run, with each stack that holds a function made heavier by a factor. */
        public Run with(String function, double factor) {
            Stacks stacks = profile().stacks();
            StringBuilder collapsed = new StringBuilder();
            double weightOfASample = runTotals.total() / runTotals.samples();
            double owed = 0;
            for (int node = 0; node < stacks.size(); node++) {
                List<String> frames = new ArrayList<>();
                stacks.upFrom(node)
                        .forEach(at -> frames.add(0, stacks.frame(at).function().replace(';', ',')));
                owed += stacks.weights()[node]
                        / weightOfASample
                        * (frames.stream().anyMatch(it -> it.contains(function)) ? factor : 1);
                long samples = Math.round(owed);
                owed -= (double) samples;
                if (samples > 0) {
                    collapsed
                            .append(String.join(";", frames))
                            .append(' ')
                            .append(samples)
                            .append('\n');
                }
            }
            return of(Fixtures.read(collapsed.toString()));
        }
    }

    public static List<RecordedSeries> in(Path folder) throws IOException {
        try (Stream<Path> series = Files.list(folder)) {
            return series.filter(it -> Files.exists(it.resolve("series.json")))
                    .sorted()
                    .map(RecordedSeries::read)
                    .toList();
        }
    }

    public static RecordedSeries read(Path folder) {
        JsonNode plan = Api.JSON.readTree(folder.resolve("series.json"));
        Map<String, List<Run>> slowed = new LinkedHashMap<>();
        plan.get("slowed").forEach(it -> slowed.put(it.get("function").asString(), runs(folder, it.get("files"))));
        Map<String, Double> added = plan.get("slowed")
                .valueStream()
                .collect(Collectors.toMap(
                        it -> it.get("function").asString(),
                        it -> it.path("added").asDouble(0)));
        return new RecordedSeries(folder.getFileName().toString(), runs(folder, plan.get("unchanged")), slowed, added);
    }

    private static List<Run> runs(Path folder, JsonNode files) {
        return files.valueStream()
                .map(file ->
                        Run.of(Fixtures.read(Uncheck.get(() -> Files.readAllBytes(folder.resolve(file.asString()))))))
                .toList();
    }

    /** @param history oldest first */
    public static Judgement judge(List<Run> history, List<Run> repeats, boolean onMain) {
        List<Run> baseline =
                history.subList(Math.max(0, history.size() - RegressionRules.DEFAULTS.historyRuns()), history.size());
        Comparison.Side head = repeats.get(0).side();
        Identity identity = new Identity(head);
        Evidence evidence = new Evidence(repeats.get(0).profile().measure(), baseline.size());
        baseline.forEach(run -> evidence.addBaseline(run.runTotals(), identity.withTotals(run.side())));
        repeats.forEach(run -> evidence.addHead(run.runTotals(), identity.withTotals(run.side())));
        Profiles profiles =
                baselineRun -> new Comparison(baseline.get(baselineRun).side(), head);
        return Rule.judge(evidence, null, profiles, RegressionRules.DEFAULTS, onMain);
    }

    /** Of the unchanged runs after the first, how many fail on main, each against those before it. */
    public long falseAlarms() {
        return IntStream.range(1, unchanged.size())
                .mapToObj(i -> judge(unchanged.subList(0, i), List.of(unchanged.get(i)), true))
                .filter(it -> !it.findings().isEmpty())
                .count();
    }

    /** For each three unchanged runs as repeats, whether they fail against the others. */
    public List<Boolean> pooledAlarms() {
        return IntStream.range(0, unchanged.size() / 3)
                .mapToObj(third -> {
                    List<Run> history = new ArrayList<>(unchanged);
                    List<Run> repeats = List.copyOf(history.subList(3 * third, 3 * third + 3));
                    history.removeAll(repeats);
                    return !judge(history, repeats, false).findings().isEmpty();
                })
                .toList();
    }

    /** For each three runs of a slowdown, what the rule says of them. */
    public List<Map.Entry<String, Judgement>> slowdowns() {
        List<Map.Entry<String, Judgement>> all = new ArrayList<>();
        slowed.forEach((function, runs) -> {
            for (int from = 0; from + 3 <= runs.size(); from += 3) {
                all.add(Map.entry(function, judge(unchanged, runs.subList(from, from + 3), false)));
            }
        });
        return all;
    }

    /** For each three runs of a slowdown that adds at least so much to the program, whether it is named. */
    public List<Boolean> named(double leastAdded) {
        return slowdowns().stream()
                .filter(it -> added.get(it.getKey()) >= leastAdded)
                .map(it -> names(it.getValue(), it.getKey()))
                .toList();
    }

    /** For each slowdown, whether it is named from all its runs as repeats. */
    public List<Boolean> namedFromAllRuns() {
        return slowed.entrySet().stream()
                .map(it -> names(judge(unchanged, it.getValue(), false), it.getKey()))
                .toList();
    }

    /** As a finding, under one, or as the caller that a finding gives as its reason. */
    public static boolean names(Judgement detected, String function) {
        return detected.findings().stream()
                .flatMap(top -> Stream.concat(Stream.of(top), top.callees().stream()))
                .anyMatch(change -> String.valueOf(change.function()).contains(function)
                        || change.explanations().stream()
                                .anyMatch(reason -> reason.location().contains(function)));
    }

    /** For each three unchanged runs and each slowed function: is a slowdown of the size that their check claims to see found? */
    public List<Boolean> promises() {
        List<Boolean> kept = new ArrayList<>();
        List<Run> plain = unchanged.stream().map(run -> run.with("", 1)).toList();
        for (int from = 0; from + 3 <= plain.size(); from += 3) {
            List<Run> history = new ArrayList<>(plain);
            List<Run> repeats = List.copyOf(history.subList(from, from + 3));
            history.subList(from, from + 3).clear();
            double size = judge(history, repeats, false).smallestVisible();
            for (String function : slowed.keySet()) {
                double factor = 1 + size / share(history, function);
                kept.add(!judge(
                                history,
                                repeats.stream()
                                        .map(run -> run.with(function, factor))
                                        .toList(),
                                false)
                        .findings()
                        .isEmpty());
            }
        }
        return kept;
    }

    private static double share(List<Run> runs, String function) {
        return runs.stream()
                .mapToDouble(run -> run.profile().functions().stream()
                                .filter(it -> it.key().contains(function))
                                .mapToLong(it -> it.totalCost())
                                .max()
                                .orElse(0)
                        / run.runTotals().total())
                .average()
                .orElseThrow();
    }
}
