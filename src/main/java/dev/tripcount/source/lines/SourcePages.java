package dev.tripcount.source.lines;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.page.RunFrame;
import dev.tripcount.run.upload.LimitSettings;
import dev.tripcount.source.MatchedSources;
import dev.tripcount.source.RunSources;
import dev.tripcount.web.Links;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.view.RedirectView;

@Controller
@RequestMapping("/runs/{id}/source")
record SourcePages(RunFrame frame, RunLines lines, RunSources sources, Projects projects, LimitSettings limits) {
    private static final int HOT_LINES = 30;
    private static final int SHORTCUTS = 5;

    @GetMapping
    Object source(
            @PathVariable String id,
            @RequestParam @Nullable String path,
            @RequestParam(defaultValue = "1") int line,
            @RequestParam @Nullable String function,
            Model model) {
        RunFrame.Opened opened = frame.open(id, model);
        AnnotatedRun annotated = lines.forCaller(opened.run());
        if (function != null) {
            return new RedirectView(
                    heaviestLine(opened, annotated, opened.view().counts(function)), false, true, false);
        }
        String name = path == null || annotated.has(path) ? path : profilesName(opened.run(), path);
        AnnotatedFile file = name == null ? null : annotated.file(name);
        addTrees(annotated, opened.run(), file == null ? null : file.name(), model);
        model.addAttribute(
                        "stored",
                        annotated.sources() == null
                                ? null
                                : sources.receipt(opened.run()).orElse(null))
                .addAttribute("warnings", annotated.warnings())
                .addAttribute("largest", limits.uploadSize().toBytes());
        if (file != null) {
            addListing(opened, file, line, model);
            return "source/source-file";
        }
        model.addAttribute("absent", path)
                .addAttribute("costed", annotated.lines().costed())
                .addAttribute(
                        "hotLines",
                        HotLine.heaviest(
                                annotated,
                                opened.view().profile(),
                                annotated.lines().groups(),
                                HOT_LINES));
        return "source/source";
    }

    /** A finding names a path in the sources, also to someone who may not read them. */
    private @Nullable String profilesName(Run run, String path) {
        MatchedSources all = lines.of(run).sources();
        return all == null ? null : all.filesAt(path).stream().findFirst().orElse(null);
    }

    /** For a function whose first line is unknown. */
    private static String heaviestLine(RunFrame.Opened opened, AnnotatedRun annotated, FunctionCounts function) {
        SourceLine start = opened.view().locations().start(function).source();
        if (start == null) {
            return Links.function(opened.id(), function.key());
        }
        int line = annotated.lines().of(function.key()).stream()
                .filter(group -> group.file().equals(start.file()))
                .flatMap(group -> group.lines().stream())
                .max(Comparator.comparingLong(LineCost::weightWithCalls))
                .map(LineCost::line)
                .orElse(start.line());
        return Links.line(opened.id(), start.file(), line);
    }

    private static void addTrees(AnnotatedRun annotated, Run run, @Nullable String current, Model model) {
        Map<Boolean, Map<String, Long>> byPresence = annotated.lines().files().entrySet().stream()
                .collect(Collectors.partitioningBy(
                        file -> annotated.sources() == null || annotated.path(file.getKey()) != null,
                        Collectors.toMap(
                                file -> annotated.name(file.getKey()), Map.Entry::getValue, Counts::addKnown)));
        model.addAttribute("tree", FileTree.of(requireNonNull(byPresence.get(true)), run.totalWeight(), current))
                .addAttribute("others", FileTree.of(requireNonNull(byPresence.get(false)), run.totalWeight(), current));
    }

    private void addListing(RunFrame.Opened opened, AnnotatedFile file, int line, Model model) {
        Run run = opened.run();
        LineMarks marks = new LineMarks(opened.id(), opened.view(), file.files());
        int[] all = IntStream.concat(
                        Arrays.stream(file.lineNumbers()),
                        marks.lines().stream()
                                .mapToInt(it -> it)
                                .filter(it ->
                                        it > file.length() && !file.costs().containsKey(it)))
                .sorted()
                .toArray();
        int part = (Math.max(1, line) - 1) / Links.LINES_ON_A_PAGE;
        String repositoryUrl =
                projects.settings(run.project()).fileUrl(run.labels().commit(), file.name());
        model.addAttribute("file", file)
                .addAttribute("repositoryUrl", repositoryUrl)
                .addAttribute(
                        "listing",
                        all.length == 0
                                ? null
                                : new SourceListing(file, run, marks, repositoryUrl)
                                        .of(Arrays.stream(all)
                                                .filter(it -> (it - 1) / Links.LINES_ON_A_PAGE == part)
                                                .toArray()))
                .addAttribute(
                        "parts",
                        Arrays.stream(all)
                                .map(it -> (it - 1) / Links.LINES_ON_A_PAGE * Links.LINES_ON_A_PAGE + 1)
                                .distinct()
                                .limit(100)
                                .boxed()
                                .toList())
                .addAttribute("part", part * Links.LINES_ON_A_PAGE + 1)
                .addAttribute(
                        "heaviest",
                        file.costs().values().stream()
                                .filter(it -> it.weight() > 0)
                                .sorted(Comparator.comparingLong(it -> -it.weight()))
                                .limit(SHORTCUTS)
                                .toList());
    }
}
