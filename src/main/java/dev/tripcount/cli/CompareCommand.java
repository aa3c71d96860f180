package dev.tripcount.cli;

import dev.tripcount.rule.Verdict;
import dev.tripcount.source.SourceTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "compare",
        customSynopsis = {
            "java -jar tripcount.jar compare --against BRANCH [OPTION]... -- COMMAND...",
            "       java -jar tripcount.jar compare [OPTION]... BASE HEAD"
        },
        description = {
            "Says whether the working tree, or a profile, is slower than another, and on which line.",
            Workload.COMMANDS,
            "It exits 0 on a pass, 1 on a regression and 2 on any failure.%n"
        })
final class CompareCommand implements Callable<Integer> {

    @Option(
            names = "--against",
            paramLabel = "BRANCH",
            description = "The base is where the checkout left this branch or commit.")
    @Nullable
    String against;

    @Option(names = "--json", description = "Print the check as JSON.")
    boolean json;

    @Mixin
    Workload workload = new Workload();

    @Parameters(hidden = true)
    List<String> words = new ArrayList<>();

    @Spec
    @Nullable
    CommandSpec spec;

    private final LocalRuns runs = new LocalRuns();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path here = Path.of("").toAbsolutePath();
        boolean hasCommand = Objects.requireNonNull(spec)
                .commandLine()
                .getParseResult()
                .originalArgs()
                .contains("--");
        if (!hasCommand && words.size() == 2) {
            return print(ofFiles(Git.around(here)));
        }
        if (!hasCommand || against == null || words.isEmpty()) {
            throw new Refusal("Give two profiles, or --against BRANCH -- COMMAND.");
        }
        Git git = Git.required(here);
        String base = git.mergeBase(against);
        try (Workshop workshop = new Workshop(git, workload.copied)) {
            Recorder recorder = new Recorder(workshop, workload, words);
            String title = against + " at " + Git.shortened(base);
            List<Path> before = files(recorder.ofCommit(base, title), title);
            workshop.copyWorkingTree();
            GitTree sources = GitTree.working(workshop.git());
            List<Path> after = files(recorder.record("working-tree", "the working tree"), "the working tree");
            return print(report(before, new GitTree(git, base), after, sources, List.of()));
        }
    }

    private static List<Path> files(Recorder.Recording recording, String title) {
        if (recording.files().isEmpty()) {
            throw new Refusal("On " + title + ", " + recording.failure() + ".");
        }
        return recording.files();
    }

    private LocalReport ofFiles(Optional<Git> checkout) throws IOException {
        List<Path> before = List.of(Path.of(words.get(0)));
        List<Path> after = List.of(Path.of(words.get(1)));
        if (checkout.isEmpty() && against == null) {
            return report(before, null, after, null, List.of());
        }
        Git git = checkout.orElseGet(() -> Git.required(Path.of("").toAbsolutePath()));
        String base = against == null ? likelyBase(git) : git.mergeBase(against);
        return report(
                before,
                new GitTree(git, base),
                after,
                GitTree.working(git),
                against == null
                        ? List.of("Changed lines are those since " + Git.shortened(base)
                                + ". If the base is a profile of another commit, name that with --against.")
                        : List.of());
    }

    /** The commit before the edits, or else before the branch, or else before the last commit. */
    private static String likelyBase(Git git) {
        String head = git.commit("HEAD");
        return git.edits().stream().anyMatch(Git.Edit::tracked)
                ? head
                : git.defaultBranch()
                        .flatMap(git::findMergeBase)
                        .filter(base -> !base.equals(head))
                        .or(() -> git.find("HEAD^"))
                        .orElse(head);
    }

    private LocalReport report(
            List<Path> base,
            @Nullable SourceTree baseSources,
            List<Path> head,
            @Nullable SourceTree headSources,
            List<String> notes)
            throws IOException {
        return LocalReport.of(
                runs,
                runs.read(base, baseSources, workload.metric),
                runs.read(head, headSources, workload.metric),
                notes);
    }

    private int print(LocalReport report) {
        Terminal.print(json ? report.json() : report.text());
        return report.check().verdict() == Verdict.REGRESSED ? Commands.REGRESSED : 0;
    }
}
