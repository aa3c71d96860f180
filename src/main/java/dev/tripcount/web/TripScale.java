package dev.tripcount.web;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.Loop;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws loops' trips small, on one log scale, so that they can be compared at a glance. An empty range stays empty. */
public record TripScale(long longest) {

    private static final int SLOTS = 36;
    private static final int HEIGHT = 10;
    private static final double LEAST_HEIGHT = 0.8;

    /** @param at in percent of the width */
    public record Tick(String label, double at) {}

    public static TripScale of(Collection<Loop> loops) {
        double most = loops.stream()
                .mapToDouble(loop -> Math.max(
                        (double) loop.maxIterations(), Objects.requireNonNullElse(loop.averageIterations(), 0.0)))
                .max()
                .orElse(0);
        return new TripScale((long) Math.max(10, Math.ceil(most)));
    }

    private int slot(double trips) {
        return (int) Math.min(
                SLOTS - 1, Math.round((SLOTS - 1) * Math.log1p(Math.max(0, trips)) / Math.log1p((double) longest)));
    }

    /** Powers of ten, as many as there is room for. */
    public List<Tick> ticks() {
        int powers = (int) Math.log10((double) longest);
        return IntStream.iterate(0, power -> power <= powers, power -> power + 1 + powers / 6)
                .mapToObj(power -> new Tick(
                        (int) Math.pow(10, power % 3)
                                + List.of("", "k", "M", "G", "T", "P", "E").get(power / 3),
                        100 * (slot(Math.pow(10, power)) + 0.5) / SLOTS))
                .toList();
    }

    /** A histogram if one was recorded. Otherwise a mark at the average, on a line from the minimum to the maximum. */
    public Html draw(Loop loop, Html html) {
        html.open(
                "svg",
                "class",
                "trips",
                "viewBox",
                "0 0 " + SLOTS + " " + HEIGHT,
                "preserveAspectRatio",
                "none",
                "aria-hidden",
                true);
        Double average = loop.averageIterations();
        if (loop.histogram() != null) {
            double[] entries = entries(loop, loop.histogram());
            double tallest = Arrays.stream(entries).max().orElse(0);
            IntStream.range(0, SLOTS)
                    .filter(slot -> entries[slot] > 0)
                    .forEach(slot ->
                            bar(html, null, slot + 0.1, 0.8, Math.max(LEAST_HEIGHT, HEIGHT * entries[slot] / tallest)));
        } else if (average != null && loop.entries() > 0) {
            if (known(loop.minIterations()) && known(loop.maxIterations())) {
                int first = slot((double) loop.minIterations());
                bar(html, "average", first, Math.max(first, slot((double) loop.maxIterations())) - first + 1, 1.2);
            }
            bar(html, "average", slot(average) + 0.3, 0.4, HEIGHT * 0.7);
        }
        return html.close("svg");
    }

    /** A bucket that covers several slots is shared among them. */
    private double[] entries(Loop loop, Histogram histogram) {
        double[] entries = new double[SLOTS];
        for (Histogram.Bucket bucket : histogram.buckets()) {
            int first = slot((double) Math.max(bucket.low(), Math.min(bucket.high(), loop.minIterations())));
            int last = Math.max(first, slot((double)
                    (known(loop.maxIterations()) ? Math.min(bucket.high(), loop.maxIterations()) : bucket.high())));
            IntStream.rangeClosed(first, last)
                    .forEach(slot -> entries[slot] += (double) bucket.entries() / (last - first + 1));
        }
        return entries;
    }

    private static void bar(Html html, @Nullable String kind, double x, double width, double height) {
        html.element(
                "rect",
                "",
                "class",
                kind,
                "x",
                (float) x,
                "y",
                (float) (HEIGHT - height),
                "width",
                (float) width,
                "height",
                (float) height);
    }
}
