package dev.tripcount.review.report;

import dev.tripcount.review.Verdict;
import dev.tripcount.review.verdict.Verdicts;
import dev.tripcount.run.Pins;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RequestedRuns;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Adds the {@code verdict} and the {@code pin} label to the model of every page of a run. */
@Component
class RunHeading implements HandlerInterceptor, WebMvcConfigurer {
    private final Verdicts verdicts;
    private final Pins pins;
    private final RequestedRuns requested;

    RunHeading(Verdicts verdicts, Pins pins, RequestedRuns requested) {
        this.requested = requested;
        this.pins = pins;
        this.verdicts = verdicts;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public void postHandle(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable ModelAndView page) {
        if (page != null && page.getModel().get("run") instanceof Run run) {
            Map<String, Verdict> known =
                    requested.metric() == null ? verdicts.of(List.of(run.id())) : verdicts.ofEach(List.of(run.id()));
            page.addObject("verdict", run.stored() ? known.get(run.id()) : null)
                    .addObject("pin", pins.label(run.id()).orElse(null));
        }
    }
}
