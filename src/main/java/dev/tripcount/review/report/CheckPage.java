package dev.tripcount.review.report;

import dev.tripcount.review.Check;
import dev.tripcount.review.cause.CauseFinder;
import dev.tripcount.review.commit.Outcome;
import dev.tripcount.review.commit.SeriesCheck;
import dev.tripcount.review.measurement.RecheckTriggers;
import dev.tripcount.review.signoff.Acceptances;
import dev.tripcount.review.verdict.Verdicts;
import dev.tripcount.rule.Explanation;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.page.RunFrame;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/runs/{id}/check")
record CheckPage(
        RunFrame frame,
        Runs runs,
        RequestedRuns requested,
        Verdicts verdicts,
        RecheckTriggers rechecks,
        CauseFinder causes,
        Acceptances acceptances) {

    @GetMapping
    String show(@PathVariable String id, Model model) {
        List<Run> metrics = requested.judged(id);
        List<Check> each = verdicts.awaitChecks(metrics);
        Check check = Check.join(metrics, each);
        Outcome outcome = Outcome.of(SeriesCheck.of(metrics, each));
        Run run = frame.open(id, model).run();
        OutcomeView view = OutcomeView.of(run.project(), outcome, causes.forOneReport(), runs, acceptances);
        Set<String> said = view.findings().stream()
                .map(it -> it.merged().worst().finding())
                .flatMap(finding -> finding.explanations().stream())
                .map(Explanation::message)
                .collect(Collectors.toSet());
        model.addAttribute("check", check)
                .addAttribute("view", view)
                .addAttribute(
                        "advisories",
                        check.advisories().stream()
                                .filter(advisory -> !said.contains(advisory.message()))
                                .toList())
                .addAttribute(
                        "baseline",
                        runs.findAll(check.baselineRuns()).stream().collect(Collectors.toMap(Run::id, other -> other)));
        return "review/check";
    }

    @PostMapping
    String renew(@PathVariable String id) {
        rechecks.renew(requested.judged(id));
        return "redirect:/runs/{id}/check";
    }
}
