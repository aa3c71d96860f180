package dev.tripcount.format.speedscope;

import static dev.tripcount.profile.Counts.UNKNOWN;

import com.carrotsearch.hppc.DoubleArrayList;
import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntDoubleHashMap;
import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.SamplePeriod;
import dev.tripcount.format.SampledStacks;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.text.Words;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds up the profiles that share a unit, which is their metric. */
final class SpeedscopeReader {
    private final class Sum {
        final SampledStacks.Weights weights = stacks.weights();
        final SamplePeriod period = new SamplePeriod();
        double firstWeight;
        boolean sameWeights = true;
        boolean wholeWeights = true;
        boolean evented;

        Profile profile(Metric metric) {
            boolean counted = metric.unit().equals("samples") && wholeWeights && !period.tooLargeForCounts();
            boolean sampled = !evented && (counted || sameWeights);
            return weights.profile(
                    new Measure(
                            SpeedscopeFormat.ID,
                            metric.name(),
                            metric.unit(),
                            sampled ? Accuracy.SAMPLED : Accuracy.MEASURED,
                            1),
                    (total, samples) -> !sampled ? UNKNOWN : counted ? total : samples);
        }
    }

    private final JsonInput json;
    private final SpeedscopeFile contents;
    private final ReadContext context;
    private final SampledStacks stacks;
    private final List<SpeedscopeFile.Frame> frames;
    private final int[] ids;
    private final Map<Metric, Sum> byMetric = new LinkedHashMap<>();

    /** The weights of one profile, by node. They are rounded once they are summed. */
    private final IntDoubleHashMap sums = new IntDoubleHashMap();

    private final IntArrayList open = new IntArrayList();
    private double now;
    private double eventAt;
    private int eventFrame;
    private String eventType = "";
    private long samples;

    SpeedscopeReader(JsonInput json, SpeedscopeFile contents, ReadContext context) {
        this.json = json;
        this.contents = contents;
        this.context = context;
        this.stacks = new SampledStacks(context);
        this.frames = contents.frames();
        this.ids = new int[frames.size()];
        Arrays.fill(ids, -1);
    }

    Reading read() {
        Iterator<SpeedscopeFile.Part> parts = contents.parts.iterator();
        json.nextDocument();
        json.field("profiles", () -> json.elements(() -> profile(parts.next())));
        List<Metric> metrics = List.copyOf(byMetric.keySet());
        return context.reading(
                metrics,
                metrics.get(0).name(),
                name -> byMetric.entrySet().stream()
                        .filter(sum -> sum.getKey().name().equals(name))
                        .map(sum -> sum.getValue().profile(sum.getKey()))
                        .findFirst()
                        .orElseThrow());
    }

    private void profile(SpeedscopeFile.Part part) {
        // A file's only profile is often named after the command line, and needs no label.
        List<String> label =
                contents.parts.size() == 1 ? List.of() : List.of(SampledStacks.label("profile", part.name));
        Sum sum = byMetric.computeIfAbsent(part.metric(), added -> new Sum());
        context.about(part.metric().name());
        samples = 0;
        IntArrayList leaves = new IntArrayList();
        DoubleArrayList weights = new DoubleArrayList();
        json.fields(field -> {
            switch (field) {
                case "samples" -> json.elements(() -> leaves.add(sample()));
                case "weights" -> json.elements(() -> weights.add(weight(sum)));
                case "events" -> json.elements(() -> event(sum));
                default -> json.skip();
            }
        });
        if (leaves.size() != weights.size()) {
            throw json.broken(
                    "has " + Words.count(leaves.size(), "sample") + " but " + Words.count(weights.size(), "weight"));
        }
        if (!open.isEmpty()) {
            context.warn("Some frames were never closed. They count until their profile's last event.");
            open.clear();
        }
        for (int i = 0; i < leaves.size(); i++) {
            sums.addTo(leaves.get(i), weights.get(i));
        }
        context.release(leaves.size() * 4L * Long.BYTES);
        for (int node : sums.keys().toArray()) {
            double weight = sums.get(node) * part.scale();
            if (weight >= 0x1p62) {
                throw json.broken("has weights that are too large to add up");
            }
            if (weight >= 0.5) {
                sum.weights.add(node, Math.round(weight), 0, label);
            }
        }
        sum.weights.add(Stacks.ROOT, 0, samples, label);
        sums.release();
        context.about(null);
    }

    private int sample() {
        context.use(2 * Long.BYTES);
        int node = Stacks.ROOT;
        for (boolean listed = json.array(); listed && json.nextElement(); ) {
            node = under(node, frameIndex());
        }
        return node;
    }

    private double weight(Sum sum) {
        context.use(2 * Long.BYTES);
        double weight = json.real();
        if (weight < 0) {
            context.leaveOut(String.valueOf(weight));
        }
        if (weight > 0) {
            samples++;
            sum.firstWeight = sum.firstWeight == 0 ? weight : sum.firstWeight;
            sum.sameWeights &= weight == sum.firstWeight;
            sum.wholeWeights &= weight == Math.rint(weight);
            sum.period.add(Math.round(weight));
        }
        return Math.max(0, weight);
    }

    /** {@link #open} holds each open frame's index and node. */
    private void event(Sum sum) {
        sum.evented = true;
        eventType = "";
        eventFrame = -1;
        eventAt = Double.NaN;
        json.fields(field -> {
            switch (field) {
                case "type" -> eventType = json.string();
                case "frame" -> eventFrame = frameIndex();
                case "at" -> eventAt = json.real();
                default -> json.skip();
            }
        });
        if (eventFrame < 0 || Double.isNaN(eventAt) || !(eventType.equals("O") || eventType.equals("C"))) {
            throw json.broken("must have a frame, a time and the type O or C");
        }
        int node = open.isEmpty() ? Stacks.ROOT : open.get(open.size() - 1);
        if (node != Stacks.ROOT) {
            if (eventAt < now) {
                throw json.broken("is earlier than the event before it");
            }
            sums.addTo(node, eventAt - now);
        }
        now = eventAt;
        if (eventType.equals("O")) {
            open.add(eventFrame, under(node, eventFrame));
        } else if (node != Stacks.ROOT && open.get(open.size() - 2) == eventFrame) {
            open.elementsCount -= 2;
        } else {
            throw json.broken("closes a frame that is not the innermost open one");
        }
    }

    private int frameIndex() {
        long index = json.whole();
        if (index < 0 || index >= frames.size()) {
            throw json.broken("is frame " + index + ", but the file has only " + Words.count(frames.size(), "frame"));
        }
        return (int) index;
    }

    /** pyinstrument gives a function's own time as a frame under it. */
    private int under(int node, int frame) {
        return node != Stacks.ROOT && frames.get(frame).function().rawName().equals("[self]")
                ? node
                : stacks.tree().child(node, id(frame));
    }

    private int id(int index) {
        if (ids[index] < 0) {
            ids[index] =
                    stacks.frame(frames.get(index).function(), frames.get(index).line(), false);
        }
        return ids[index];
    }
}
