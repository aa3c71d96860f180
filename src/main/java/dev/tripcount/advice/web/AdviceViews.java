package dev.tripcount.advice.web;

import dev.tripcount.advice.Advisor;
import dev.tripcount.advice.Platform;
import dev.tripcount.format.Formats;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Permissions;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.source.RunSources;
import dev.tripcount.web.PublicUrl;
import dev.tripcount.web.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Gathers what pages show of a run's advice. */
@Component
public class AdviceViews {
    private static final int LONGEST_LINE = 200;

    /**
     * @param total the number of items, including those not shown
     * @param counted whether the run counts its work, which advice needs
     */
    public record View(
            List<AdviceItem> items,
            int total,
            boolean counted,
            Map<SourceLine, String> lines,
            @Nullable PgoBuild pgo,
            List<String> gaps) {
        public @Nullable String line(AdviceItem item) {
            String text = lines.get(item.advice().place().source());
            return text == null ? null : Words.shortened(text.strip(), LONGEST_LINE);
        }
    }

    private final RunAdvice advice;
    private final RunViews views;
    private final RunSources sources;
    private final PublicUrl url;
    private final Permissions permissions;

    AdviceViews(RunAdvice advice, RunViews views, RunSources sources, PublicUrl url, Permissions permissions) {
        this.advice = advice;
        this.views = views;
        this.sources = sources;
        this.url = url;
        this.permissions = permissions;
    }

    public View of(Run run, int most) {
        Advisor advisor = advice.advisor(run);
        Analysis analysis = views.of(run).analysis();
        List<AdviceItem> all = advice.items(run, false);
        List<AdviceItem> shown = all.stream().limit(most).toList();
        String curl = "curl -fsS " + (permissions.caller().isPresent() ? "--oauth2-bearer \"$TRIPCOUNT_TOKEN\" " : "")
                + '"' + url.get() + Requests.API + "/projects/" + run.project() + "/";
        return new View(
                shown,
                all.size(),
                advisor.platform() != null,
                sources.lines(
                        run,
                        shown.stream()
                                .map(item -> item.advice().place().source())
                                .filter(Objects::nonNull)
                                .filter(line -> permissions.allow(Permission.READ, run.project()))
                                .toList()),
                PgoBuild.of(run, analysis, advisor, curl).orElse(null),
                gaps(run, analysis, advisor.platform()));
    }

    /** What could not be checked, so that an empty list is not mistaken for a clean result. */
    private static List<String> gaps(Run run, Analysis analysis, @Nullable Platform platform) {
        Profile profile = analysis.profile();
        List<String> gaps = new ArrayList<>();
        if (platform == Platform.SOURCE_COUNTS) {
            gaps.add(
                    "Advice on calls, loops and branches needs instruction counts from the optimised build. Record them with valgrind --tool=callgrind --collect-jumps=yes --dump-instr=yes --branch-sim=yes.");
        } else if (platform != null && run.tests() != null) {
            gaps.add(
                    "Loops and call targets are counted for all tests together, so advice on them is shown only when no test is chosen.");
        } else if (platform != null) {
            Stream.of(Section.LOOPS, Section.INDIRECT_CALLS)
                    .filter(section -> !profile.records(section))
                    .forEach(section -> gaps.add("This run has no " + section.plural() + ". "
                            + Formats.byId(run.measure().format()).whyAbsent(section)));
        }
        return gaps;
    }
}
