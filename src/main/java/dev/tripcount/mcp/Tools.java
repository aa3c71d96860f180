package dev.tripcount.mcp;

import dev.tripcount.advice.web.AdviceViews;
import dev.tripcount.diff.Basis;
import dev.tripcount.diff.FunctionChange;
import dev.tripcount.explore.SiteViews;
import dev.tripcount.explore.compare.RunComparison;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.cause.CauseFinder;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.report.PlainReport;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.FilterQuery;
import dev.tripcount.run.query.FunctionRow;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.source.RunSources;
import dev.tripcount.source.lines.RunLines;
import dev.tripcount.source.lines.SourceTexts;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.ShortAddress;
import dev.tripcount.web.Show;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What an agent can ask. Each answer is a screenful of text. */
@Component
record Tools(
        Subjects subjects, CauseFinder causes, RunViews views, RunLines lines, RunSources sources, AdviceViews advice) {

    private static final int MOST_ROWS = 20;
    private static final int MOST_SITES = 10;
    private static final int LONGEST_NAME = 200;
    private static final String COMMIT = "A hash of seven characters or more, a branch, or a run's id";
    private static final Map<String, String> OF_A_RUN = Map.of(
            "project", "The project's name",
            "workload", "Needed only if the commit has several",
            "metric", "One of the run's metrics. By default its first");

    List<Tool> all() {
        Map<String, String> ofCommit = with(OF_A_RUN, "commit", COMMIT + ". By default the main branch");
        return List.of(
                new Tool(
                        "explain_commit",
                        "Whether a commit made the project slower, and which function and line did it.",
                        Map.of("project", "The project's name", "commit", COMMIT),
                        List.of("project", "commit"),
                        this::explain),
                new Tool(
                        "hot_functions",
                        "The functions that cost most in a commit's run.",
                        with(ofCommit, "search", "Only those whose names hold this"),
                        List.of("project"),
                        this::hotFunctions),
                new Tool(
                        "show_function",
                        "A function's costliest lines, its branches, its loops and its callers.",
                        with(ofCommit, "function", "Its name, or its key from hot_functions"),
                        List.of("project", "function"),
                        this::function),
                new Tool(
                        "compare_runs",
                        "The functions that changed most between two commits or runs.",
                        with(with(OF_A_RUN, "base", COMMIT), "head", COMMIT),
                        List.of("project", "base", "head"),
                        this::compare),
                new Tool(
                        "give_advice",
                        "What is worth inlining, unrolling or devirtualizing, with estimated savings.",
                        ofCommit,
                        List.of("project"),
                        this::advise));
    }

    private static Map<String, String> with(Map<String, String> arguments, String name, String meaning) {
        Map<String, String> more = new HashMap<>(arguments);
        more.put(name, meaning);
        return more;
    }

    private String explain(Tool.Arguments arguments) {
        CommitVerdict commit = subjects.commit(arguments);
        return "Commit " + commit.contents().commit() + " on "
                + commit.contents().lead().ref().title() + "\n"
                + PlainReport.of(
                        commit.verdict(),
                        commit.headline(),
                        commit.outcome(),
                        causes.forOneReport(),
                        PlainReport.Style.NONE,
                        subjects.maySeeSource(arguments));
    }

    private static String heading(Run run) {
        return "Run " + run.id() + " of " + run.names().title() + ": "
                + Show.exact(run.totalWeight(), run.measure().unitInWords())
                + (run.measure().effectiveAccuracy() == Accuracy.EXACT ? ", counted exactly" : ", estimated") + "\n";
    }

    private static String section(String title, Stream<String> rows) {
        String all = rows.map(row -> "  " + Words.oneLine(row) + "\n").collect(Collectors.joining());
        return all.isEmpty() ? "" : title + ":\n" + all;
    }

    private static String name(String name) {
        return Words.shortened(name, LONGEST_NAME);
    }

    private String hotFunctions(Tool.Arguments arguments) {
        Run run = subjects.run(arguments, "commit");
        Listing<FunctionRow> hot =
                views.of(run).functions().list(new ListQuery(0, MOST_ROWS, arguments.optional("search"), null, null));
        return heading(run) + Words.count(hot.total(), "function") + "\n"
                + section(
                        "Own share, calls, name and key",
                        hot.items().stream()
                                .map(row -> Show.percent(row.share()) + "  " + Show.number(row.callCount()) + "  "
                                        + name(row.name())
                                        + (row.key().equals(row.name()) ? "" : "  " + ShortAddress.of(row.key()))));
    }

    private String function(Tool.Arguments arguments) {
        Run run = subjects.run(arguments, "commit");
        RunView view = views.of(run);
        int index = view.functionIndex(arguments.get("function"));
        FunctionRow function = view.function(index);
        SourceTexts texts = lines.texts(run);
        String unit = run.measure().unitInWords();
        ListQuery first = ListQuery.first(MOST_SITES);
        SiteViews sites = new SiteViews(run.id(), view.profile(), texts, List.of());
        return heading(run) + name(function.name()) + ": " + Show.percent(function.share())
                + " of the run by itself; calls: " + Show.number(function.callCount()) + "\n"
                + section(
                        "Costliest lines, with the calls that they make",
                        lines.of(run).lines().of(function.key()).stream()
                                .flatMap(group -> group.lines().stream()
                                        .map(cost -> Map.entry(new SourceLine(group.file(), cost.line()), cost)))
                                .filter(line -> line.getValue().weightWithCalls() > 0)
                                .sorted(Comparator.comparingLong(
                                        line -> -line.getValue().weightWithCalls()))
                                .limit(MOST_ROWS)
                                .map(line -> line.getKey().label() + "  "
                                        + (lines.of(run).lines().costed()
                                                ? Show.exact(line.getValue().weightWithCalls(), unit)
                                                : Words.count(line.getValue().weightWithCalls(), "time"))
                                        + "  " + name(Objects.requireNonNullElse(texts.at(line.getKey()), ""))))
                + section(
                        "Branches",
                        view.branches().listIn(index, first).items().stream().map(row -> {
                            Location place = view.locations().at(Location.Kind.BRANCH, row.location());
                            return name(place.label()) + ": "
                                    + sites.bias(row, place).inWords() + " of " + Show.number(row.executionCount());
                        }))
                + section(
                        "Loops",
                        view.loops().listIn(index, first).items().stream()
                                .map(row -> name(view.locations()
                                                .at(Location.Kind.LOOP, row.location())
                                                .label()) + ": entries " + Show.number(row.entryCount())
                                        + ", average trips " + Show.number(row.avgIterations()) + ", most "
                                        + Show.number(row.maxIterations())))
                + section(
                        "Callers, and their calls",
                        view.callers(index, first).items().stream()
                                .map(row -> name(row.name()) + "  " + Show.number(row.callCount())));
    }

    private String compare(Tool.Arguments arguments) {
        Run base = subjects.run(arguments, "base");
        Run head = subjects.run(arguments, "head");
        String unit = head.measure().unitInWords();
        List<FunctionChange> changes = new RunComparison(
                        base, head, views, sources.edits(base, head), new FilterQuery(null, null, null, null))
                .largestChanges(Basis.WEIGHT, MOST_ROWS);
        return "Base: " + heading(base) + "Head: " + heading(head)
                + (changes.isEmpty()
                        ? "No function changed."
                        : section(
                                "Largest changes in own cost",
                                changes.stream()
                                        .map(change -> Show.signedCost(change.delta(), unit) + "  "
                                                + (change.relative() == null
                                                        ? Words.id(change.change())
                                                        : Show.signedPercent(change.relative()))
                                                + "  " + name(change.function()))));
    }

    private String advise(Tool.Arguments arguments) {
        Run run = subjects.run(arguments, "commit");
        AdviceViews.View given = advice.of(run, MOST_SITES);
        return heading(run)
                + (given.total() > 0
                        ? ""
                        : given.counted()
                                ? "Nothing is worth changing.\n"
                                : "Advice needs counts of instructions or bytecodes, which this run lacks.\n")
                + section(
                        "Advice, with estimated savings",
                        given.items().stream()
                                .map(item -> Words.id(item.advice().kind()) + ", about " + item.roundedSaving()
                                        + (item.productionShare() == null
                                                ? ""
                                                : ", in " + Words.percent(item.productionShare())
                                                        + " of production's CPU")
                                        + ": " + name(item.advice().place().title()) + ". "
                                        + item.advice().reason() + " "
                                        + item.advice().action()))
                + section("Not checked", given.gaps().stream());
    }
}
