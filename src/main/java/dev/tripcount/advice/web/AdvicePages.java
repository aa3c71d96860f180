package dev.tripcount.advice.web;

import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.page.RunFrame;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/runs/{id}")
record AdvicePages(
        RunFrame frame, RequestedRuns requested, RunAdvice advice, AdviceViews views, Dismissals dismissals) {

    @GetMapping("/advice")
    String advice(@PathVariable String id, Model model) {
        Run run = frame.open(id, model).run();
        model.addAttribute("advice", views.of(run, Integer.MAX_VALUE))
                .addAttribute("dismissals", dismissals.of(run.project()));
        return "advice/advice";
    }

    @PostMapping("/dismiss")
    String dismiss(@PathVariable String id, Dismissals.DismissalRequest request) {
        advice.dismiss(requested.get(id), request);
        return "redirect:/runs/{id}/advice";
    }

    @PostMapping("/undismiss")
    String undo(@PathVariable String id, @RequestParam String advice) {
        dismissals.undo(requested.get(id).project(), advice);
        return "redirect:/runs/{id}/advice";
    }
}
