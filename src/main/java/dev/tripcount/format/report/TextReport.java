package dev.tripcount.format.report;

import static dev.tripcount.profile.Counts.known;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Ranking;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.analysis.Positions;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The heaviest entries of each section, for a terminal. */
public final class TextReport {
    private static final int ROWS = 50;

    private final Analysis analysis;
    private final Profile profile;
    private final Thresholds rules;
    private final StringBuilder out = new StringBuilder();

    private TextReport(Analysis analysis) {
        this.analysis = analysis;
        this.profile = analysis.profile();
        this.rules = analysis.thresholds();
    }

    public static void write(Analysis analysis, List<String> warnings, OutputStream target) throws IOException {
        target.write(new TextReport(analysis).text(warnings).getBytes(UTF_8));
    }

    private String text(List<String> warnings) {
        Ranking ranking = analysis.ranking();
        line("Profile of " + profile.header().moduleName() + " ("
                + profile.measure().describe() + ")");
        line("Total weight: " + Words.count(ranking.total()) + " "
                + profile.measure().weightUnit());
        line("Hot set: " + Section.FUNCTIONS.counted(analysis.hotSet().size()) + ", "
                + percent(analysis.hotSet().share()) + " of the weight");
        warnings.forEach(warning -> line("Warning: " + warning));
        heading(Section.FUNCTIONS, profile.measure().weightUnit(), "share", "calls");
        ranking.heaviestFirst().limit(ROWS).forEach(index -> {
            FunctionCounts function = profile.functions().get(index);
            row(
                    count(ranking.weight(index)),
                    percent(ranking.share(index)),
                    count(function.calls()),
                    function.name() + mark(rules.inlineBenefit(function), "inline"));
        });
        heading(Section.BRANCHES, "executions", "taken", "predictable");
        heaviest(profile.branches())
                .forEach(branch -> row(
                        count(branch.weight()),
                        percent(branch.takenProbability()),
                        flag(rules.predictable(branch)),
                        profile.readable(branch.location())));
        heading(Section.LOOPS, "iterations", "entries", "min-max");
        heaviest(profile.loops())
                .forEach(loop -> row(
                        count(loop.iterations()),
                        count(loop.entries()),
                        count(loop.minIterations()) + "-" + count(loop.maxIterations()),
                        profile.readable(loop.location()) + mark(rules.unrollBenefit(loop), "unroll")));
        heading(Section.BLOCKS, "executions", "instructions", "hot");
        heaviest(profile.blocks())
                .forEach(block -> row(
                        count(block.executions()),
                        count(block.instructions()),
                        flag(rules.hot(block)),
                        profile.readable(block.location())));
        heading(Section.INDIRECT_CALLS, "calls", "top target", "targets");
        heaviest(profile.indirectCalls())
                .forEach(site -> row(
                        count(site.totalCalls()),
                        percent(site.topShare()),
                        count(site.targets().items().size()),
                        profile.readable(site.location()) + mark(rules.devirtualizationBenefit(site), "devirtualize")));
        return out.toString();
    }

    private void heading(Section section, String first, String second, String third) {
        int size = profile.size(section);
        line("");
        if (size == 0) {
            line("No " + section.plural() + " were recorded.");
        } else {
            line(section.counted(size) + (size > ROWS ? ", the heaviest " + ROWS : "") + ":");
            row(first, second, third, "");
        }
    }

    private static <T extends Site<T>> Stream<T> heaviest(List<T> sites) {
        return Positions.largestFirst(sites, Site::weight).limit(ROWS);
    }

    private void row(String first, String second, String third, String name) {
        line(String.format("%18s %14s %14s  %s", first, second, third, name).stripTrailing());
    }

    /** A name must not be able to start a line of its own, or to steer the terminal. */
    private void line(String text) {
        out.append(text.replaceAll("\\p{Cc}", "\uFFFD")).append('\n');
    }

    private String mark(@Nullable Double benefit, String hint) {
        return rules.isCandidate(benefit) ? "  [" + hint + "]" : "";
    }

    private static String count(long count) {
        return known(count) ? Words.count(count) : "unknown";
    }

    private static String percent(@Nullable Double share) {
        return share == null ? "unknown" : Words.percent(share);
    }

    private static String flag(@Nullable Boolean holds) {
        if (holds == null) {
            return "unknown";
        }
        return holds ? "yes" : "no";
    }
}
