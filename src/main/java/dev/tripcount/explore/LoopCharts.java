package dev.tripcount.explore;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.query.LoopRow;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.Chart;
import dev.tripcount.web.Links;
import dev.tripcount.web.Show;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class LoopCharts {
    private static final int MOST_BUCKETS = 64;

    private static final class Bins {
        final long[] loops = new long[Long.SIZE];
        final double[] iterations = new double[Long.SIZE];
        int first = Long.SIZE;
        int last = -1;
        boolean anyHistogram;

        Bins(Analysis analysis) {
            for (Loop loop : analysis.profile().loops()) {
                int bin = bin(loop);
                anyHistogram |= loop.histogram() != null;
                if (bin >= 0) {
                    loops[bin]++;
                    iterations[bin] += (double) loop.iterations();
                    first = Math.min(first, bin);
                    last = Math.max(last, bin);
                }
            }
        }
    }

    private LoopCharts() {}

    static boolean anyHistogram(RunView view) {
        return view.digest(Bins.class, Bins::new).anyHistogram;
    }

    /** 0 for an average under 1, then one bin for each doubling. −1 for a loop without an average. */
    static int bin(Loop loop) {
        if (loop.entries() <= 0 || !known(loop.iterations())) {
            return -1;
        }
        return Long.SIZE - Long.numberOfLeadingZeros(loop.iterations() / loop.entries());
    }

    static String label(int bin) {
        return bin <= 0 ? "0" : range(1L << (bin - 1), (1L << bin) - 1);
    }

    private static String range(long low, long high) {
        return low == high ? Words.count(low) : Words.count(low) + "–" + Words.count(high);
    }

    static Chart distribution(String runId, RunView view) {
        Bins bins = view.digest(Bins.class, Bins::new);
        Chart.Builder chart = Chart.of("trips", Chart.Kind.COLUMNS, "Loops by average trips")
                .caption("Each loop that was entered counts once, at its average, rounded down.")
                .axes("average trips for each entry", "loops")
                .columns("Average trips", "Loops", "Iterations");
        for (int bin = bins.first; bin <= bins.last; bin++) {
            chart.mark(
                    label(bin),
                    List.of(bins.loops[bin]),
                    Chart.Tone.MAIN,
                    Links.to("/runs/" + runId + "/loops", "bin", bin) + "#list",
                    Words.count(bins.loops[bin]),
                    Words.number(bins.iterations[bin]));
        }
        return chart.build();
    }

    static Chart histogram(String id, String runId, Location place, LoopRow row) {
        List<Histogram.Bucket> buckets = withGaps(Objects.requireNonNull(row.histogram()));
        Chart.Builder chart = Chart.of(id, Chart.Kind.COLUMNS, "Trips of " + Show.name(place.title()))
                .caption("Recorded trips of " + Words.count(new Histogram(buckets).entries(), "entry", "entries") + ".")
                .axes("trips", "entries")
                .columns("Trips", "Entries")
                .legend(Chart.Tone.MUTED, "Sums a range of trips, and so stands taller");
        int step = (buckets.size() + MOST_BUCKETS - 1) / MOST_BUCKETS;
        for (int start = 0; start < buckets.size(); start += step) {
            List<Histogram.Bucket> joined = buckets.subList(start, Math.min(start + step, buckets.size()));
            long from = joined.get(0).low();
            long to = joined.get(joined.size() - 1).high();
            // The loop's minimum and maximum are closer than the edges of the buckets that hold them.
            long low = within(from, to, row.minIterations(), from);
            long high = within(low, to, row.maxIterations(), to);
            long entries = new Histogram(joined).entries();
            chart.mark(
                    range(low, high),
                    List.of(entries),
                    high > low && entries > 0 ? Chart.Tone.MUTED : Chart.Tone.MAIN,
                    Links.site(runId, "loops", place),
                    Words.count(entries));
        }
        return chart.build();
    }

    private static long within(long from, long to, @Nullable Long value, long otherwise) {
        return value != null && value >= from && value <= to ? value : otherwise;
    }

    /** Files leave empty buckets out. Drawn without them, two far peaks would look like neighbours. */
    private static List<Histogram.Bucket> withGaps(List<List<Long>> recorded) {
        List<Histogram.Bucket> buckets = new ArrayList<>();
        for (List<Long> bucket : recorded) {
            long next = buckets.isEmpty()
                    ? bucket.get(0)
                    : buckets.get(buckets.size() - 1).high() + 1;
            if (next < bucket.get(0)) {
                buckets.add(new Histogram.Bucket(next, bucket.get(0) - 1, 0));
            }
            buckets.add(new Histogram.Bucket(bucket.get(0), bucket.get(1), bucket.get(2)));
        }
        return buckets;
    }
}
