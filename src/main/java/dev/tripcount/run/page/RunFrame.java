package dev.tripcount.run.page;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Section;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Pins;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.metric.RunAnswers;
import dev.tripcount.run.query.FilterQuery;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import org.springframework.stereotype.Component;
import org.springframework.ui.Model;

/** Puts in the model what every page of a run shows: its heading and its tabs. */
@Component
public class RunFrame {
    public record Opened(Run run, RunView view) {
        public String id() {
            return run.id();
        }
    }

    private final RequestedRuns requested;
    private final RunViews views;
    private final Projects projects;
    private final RunAnswers answers;
    private final Pins pins;

    RunFrame(RequestedRuns requested, RunViews views, Projects projects, RunAnswers answers, Pins pins) {
        this.answers = answers;
        this.pins = pins;
        this.requested = requested;
        this.views = views;
        this.projects = projects;
    }

    public Opened open(String id, Model model) {
        return open(requested.get(id), model);
    }

    /** For a page with the controls that group and filter. Its view is the filtered one. */
    public Opened openFiltered(String id, FilterQuery filter, Model model) {
        Opened whole = open(id, model);
        RunView view = views.of(whole.run(), filter);
        model.addAttribute("labels", requested.labels(id))
                .addAttribute("hasStacks", whole.view().profile().stacks().size() > 0)
                .addAttribute("grouping", filter.grouping())
                .addAttribute(
                        "filteredShare",
                        Counts.ratio(
                                view.analysis().ranking().total(),
                                whole.view().analysis().ranking().total()))
                .addAttribute("measure", view.profile().measure())
                .addAttribute("places", view.locations());
        return new Opened(whole.run(), view);
    }

    /** Sites are counted for the whole run alone, in one of its metrics. So a view that lacks them shows those. */
    public Opened openSection(String id, Section section, Model model) {
        Opened asked = open(id, model);
        Run whole = requested.whole(id, section);
        if (asked.view().profile().size(section) > 0 || whole.receipt().size(section) == 0) {
            return asked;
        }
        RunView view = views.of(whole);
        model.addAttribute("ofWholeRun", section.plural())
                .addAttribute("places", view.locations())
                .addAttribute("summary", view.summary())
                .addAttribute("receipt", new ReceiptView(whole));
        return new Opened(whole, view);
    }

    public Opened openWithHistory(String id, Model model) {
        return open(requested.withHistory(id), model);
    }

    private Opened open(Run run, Model model) {
        RunView view = views.of(run);
        model.addAttribute("run", run)
                .addAttribute("verdict", run.stored() ? answers.verdict(run) : null)
                .addAttribute("pin", pins.label(run.id()).orElse(null))
                .addAttribute("settings", projects.settings(run.project()))
                .addAttribute("measure", run.measure())
                .addAttribute("places", view.locations())
                .addAttribute("rules", view.analysis().thresholds())
                .addAttribute("summary", view.summary())
                .addAttribute("tests", view.profile().tests().size())
                .addAttribute("hasCalls", view.analysis().hasCallCounts())
                .addAttribute("receipt", new ReceiptView(run));
        return new Opened(run, view);
    }
}
