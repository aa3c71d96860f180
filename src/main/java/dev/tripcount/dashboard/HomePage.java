package dev.tripcount.dashboard;

import dev.tripcount.format.Formats;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Permissions;
import dev.tripcount.project.Project;
import dev.tripcount.project.ProjectJson;
import dev.tripcount.project.Projects;
import dev.tripcount.review.verdict.Verdicts;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunFilter;
import dev.tripcount.run.RunLists;
import dev.tripcount.run.upload.LimitSettings;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Problem;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
record HomePage(
        Projects projects,
        RunLists lists,
        Verdicts verdicts,
        Samples samples,
        LimitSettings limits,
        Permissions permissions) {
    public record Card(ProjectJson project, Listing<Run> runs) {}

    private static final int CARDS = 24;
    private static final ListQuery LATEST = ListQuery.first(4);

    @GetMapping("/")
    @Needs(Permission.ENTER)
    String home(@RequestParam @Nullable Integer page, @RequestParam @Nullable String q, Model model) {
        Listing<Card> cards = projects.list(new ListQuery(page, CARDS, q, null, null))
                .map(project -> new Card(project, lists.list(project.name(), RunFilter.ALL, LATEST)));
        List<String> shown = cards.items().stream()
                .flatMap(card -> card.runs().items().stream())
                .map(Run::id)
                .toList();
        model.addAttribute("cards", cards)
                .addAttribute("verdicts", verdicts.ofUploads(shown))
                .addAttribute(
                        "uploads",
                        permissions.allow(Permission.ADMINISTER, null)
                                || openToUploads().findAny().isPresent());
        upload(null, model);
        return cards.total() > 0 || q != null ? "dashboard/home" : "dashboard/welcome";
    }

    @GetMapping("/upload")
    @Needs(Permission.ENTER)
    String upload(@RequestParam @Nullable String project, Model model) {
        List<String> known = openToUploads().toList();
        // Only the admin's upload can create a project.
        String usual = known.isEmpty() || permissions.allow(Permission.ADMINISTER, null) ? "my-project" : known.get(0);
        model.addAttribute("project", project == null ? usual : Projects.checkedName(project))
                .addAttribute("known", known)
                .addAttribute(
                        "formats",
                        Formats.all().stream().map(ProfileFormat::title).collect(Collectors.joining(", ")))
                .addAttribute("largest", limits.uploadSize().toBytes());
        return "dashboard/upload";
    }

    private Stream<String> openToUploads() {
        return projects.all().stream().map(Project::name).filter(name -> permissions.allow(Permission.UPLOAD, name));
    }

    @PostMapping("/projects")
    String createProject(@RequestParam String name) {
        if (projects.exists(Projects.checkedName(name))) {
            throw Problem.conflict("There is a project " + Words.quoted(name) + " already.")
                    .at("name");
        }
        return "redirect:/projects/" + projects.getOrCreate(name).name();
    }

    @PostMapping("/samples")
    String loadSamples() throws IOException {
        samples.load();
        return "redirect:/";
    }
}
