package dev.tripcount.explore;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.query.IndirectCallRow;
import dev.tripcount.web.Chart;
import dev.tripcount.web.Links;
import dev.tripcount.web.Show;
import java.util.ArrayList;
import java.util.List;

/** How each indirect call site's calls divide among its targets. */
final class TargetChart {
    private static final int NAMED = 3;

    private TargetChart() {}

    static Chart of(String runId, Locations places, List<IndirectCallRow> sites) {
        Chart.Builder chart = Chart.of("targets", Chart.Kind.STACKED, "Target shares")
                .caption("A site that is nearly all one colour can call its target directly.")
                .axes("share of the site's calls", "")
                .columns("Site", "Top target", "Second", "Third", "The rest", "Calls");
        for (IndirectCallRow site : sites) {
            if (Counts.of(site.totalCalls()) > 0 && site.topShare() != null) {
                mark(chart, runId, site, places.at(Location.Kind.CALL, site.location()));
            }
        }
        return chart.build();
    }

    private static void mark(Chart.Builder chart, String runId, IndirectCallRow site, Location place) {
        List<Double> shares = new ArrayList<>();
        List<String> cells = new ArrayList<>();
        long rest = Counts.of(site.totalCalls());
        for (int rank = 0; rank < NAMED; rank++) {
            IndirectCallRow.Target target =
                    rank < site.targets().size() ? site.targets().get(rank) : null;
            shares.add(target == null ? 0 : requireNonNull(target.share()) * 100);
            cells.add(target == null ? "" : Show.name(target.name()) + " (" + Show.percent(target.share()) + ")");
            rest -= target == null ? 0 : Counts.of(target.count());
        }
        double restShare = (double) Math.max(rest, 0) / (double) Counts.of(site.totalCalls());
        shares.add(restShare * 100);
        cells.add(rest > 0 ? Words.percent(restShare) : "");
        cells.add(Show.number(site.totalCalls()));
        chart.mark(
                place.title(),
                shares,
                Chart.Tone.MAIN,
                Links.site(runId, "indirect-calls", place),
                cells.toArray(String[]::new));
    }
}
