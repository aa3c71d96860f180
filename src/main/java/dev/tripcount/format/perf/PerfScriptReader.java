package dev.tripcount.format.perf;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.SampledStacks;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the samples of each event apart. Events are never added up. */
final class PerfScriptReader {
    private static final Pattern CLOCK = Pattern.compile("(?:cpu|task)-clock.*");
    private static final Pattern CYCLES = Pattern.compile("(?:\\w+/)?(?:cpu-)?cycles.*");
    private static final Pattern SOURCE_LINE = Pattern.compile(".*(?::\\d+|\\[\\p{XDigit}+])(?: \\(inlined\\))?");
    private static final String UNNAMED_EVENT = "unnamed event";
    private static final int MOST_EVENTS = 1_000;
    private static final int MOST_CACHED = 200_000;

    /** The default must not depend on which event happened to be sampled first. */
    private static final Comparator<String> BEST_FIRST = Comparator.comparing(
                    (String event) -> !CYCLES.matcher(event).matches())
            .thenComparing(event -> !CLOCK.matcher(event).matches())
            .thenComparing(Comparator.naturalOrder());

    /** A frame's line, and its id in the tree. An inlined one takes the binary of its host, so its id depends on that. */
    private static final class Frame {
        final FrameLine line;

        @Nullable
        String object;

        boolean inlined;

        int id = -1;

        Frame(FrameLine line) {
            this.line = line;
        }
    }

    private final Lines lines;
    private final ReadContext context;
    private final Map<String, Metric> events = new HashMap<>();
    private final Map<String, Frame> frames = new HashMap<>();
    private final Map<List<String>, List<String>> labels = new HashMap<>();
    private final List<Frame> leafFirst = new ArrayList<>();
    private final Map<String, SampledStacks.Weights> weights = new HashMap<>();
    private final SampledStacks stacks;
    private boolean objectsShown;
    private boolean stackLast;

    PerfScriptReader(Lines lines, ReadContext context) {
        this.lines = lines;
        this.context = context;
        this.stacks = new SampledStacks(context);
    }

    /** What --show-task-events and the like add. */
    static boolean isRecord(String line) {
        return line.contains("PERF_RECORD_");
    }

    Reading read() throws IOException {
        SampleHeader sample = null;
        for (String line = lines.next(); line != null; line = lines.next()) {
            Frame frame = frames.get(line);
            SampleHeader next = frame == null && !isRecord(line)
                    ? SampleHeader.of(line, sample == null ? SampleHeader.Form.BARE : sample.form())
                    : null;
            if (next != null) {
                end(sample);
                sample = begin(next);
            } else if (sample == null && !isRecord(line)) {
                throw lines.broken(
                        "a frame comes before any sample. Give perf script's -F the fields comm, tid and time");
            } else if (frame != null || !isRecord(line)) {
                add(frame == null ? frame(line) : frame, line);
            } else {
                stackLast = false;
            }
        }
        end(sample);
        if (stackLast && !lines.endedInBlankLine()) {
            context.warn("The last stack has no blank line after it, so the file may be truncated.");
        }
        List<Metric> metrics = events.values().stream()
                .sorted(Comparator.comparing(Metric::name, BEST_FIRST))
                .toList();
        if (metrics.isEmpty()) {
            throw lines.truncated("before its first sample");
        }
        return context.reading(
                metrics,
                metrics.get(0).name(),
                event -> requireNonNull(weights.get(event))
                        .profile(
                                new Measure(
                                        PerfScriptFormat.ID,
                                        event,
                                        requireNonNull(events.get(event)).unit(),
                                        Accuracy.SAMPLED,
                                        1),
                                (weight, samples) -> samples));
    }

    private SampleHeader begin(SampleHeader sample) {
        String event = event(sample);
        if (!events.containsKey(event)) {
            if (events.size() == MOST_EVENTS) {
                throw lines.broken("it has more than " + Words.count(MOST_EVENTS, "event"));
            }
            if (sample.event() == null) {
                context.warn("The samples name no event. If perf recorded several, they were added up:"
                        + " give perf script's -F the field event.");
            }
            events.put(event, new Metric(context.detail(event), unit(sample)));
            weights.put(event, stacks.weights());
        }
        stackLast = false;
        return sample;
    }

    private static String event(SampleHeader sample) {
        return requireNonNullElse(sample.event(), UNNAMED_EVENT);
    }

    private static String unit(SampleHeader sample) {
        if (sample.period() == null) {
            return "samples";
        }
        if (CLOCK.matcher(event(sample)).matches()) {
            return "nanoseconds";
        }
        return CYCLES.matcher(event(sample)).matches() ? "cycles" : "events";
    }

    /** Null if the line is none. Most lines come again and again. */
    private @Nullable Frame frame(String text) {
        FrameLine line = FrameLine.of(text);
        if (line == null) {
            return null;
        }
        if (objectsShown && !line.closed() && lines.endedMidLine()) {
            throw lines.truncated("in the middle of a frame");
        }
        objectsShown |= line.closed();
        Frame frame = new Frame(line);
        if (frames.size() < MOST_CACHED) {
            context.use(2 * (Footprint.DETAIL + (long) text.length()));
            frames.put(text, frame);
        }
        return frame;
    }

    private void add(@Nullable Frame frame, String line) {
        if (frame != null) {
            if (leafFirst.size() % 1024 == 1023) {
                context.use(1024L * Footprint.DETAIL);
            }
            leafFirst.add(frame);
            stackLast = true;
        } else if (SOURCE_LINE.matcher(line).matches() && !lines.endedMidLine()) {
            context.skip("Source lines.");
        } else {
            throw lines.broken("expected a sample or a frame, but found " + Words.quoted(line));
        }
    }

    private void end(@Nullable SampleHeader sample) {
        if (sample != null) {
            long period = lines.count(requireNonNullElse(sample.period(), "1"));
            if (known(period)) {
                Frame only = leafFirst.isEmpty()
                        ? Optional.ofNullable(frames.get(sample.rest())).orElseGet(() -> frame(sample.rest()))
                        : null;
                requireNonNull(weights.get(event(sample)))
                        .add(leaf(only == null ? leafFirst : List.of(only)), period, 1, labels(sample));
            }
        }
        context.release(leafFirst.size() / 1024 * 1024L * Footprint.DETAIL);
        leafFirst.clear();
    }

    private List<String> labels(SampleHeader sample) {
        if (labels.size() == MOST_EVENTS) {
            labels.clear();
        }
        return labels.computeIfAbsent(List.of(sample.command(), sample.thread()), key -> {
            String command = sample.command().isEmpty() ? "(unnamed)" : sample.command();
            return List.of(
                    SampledStacks.label("command", command),
                    SampledStacks.label("thread", (command + " " + sample.thread()).strip()));
        });
    }

    /**
     * The frames at one address are a function and what was inlined into it. perf calls that function inlined too if its
     * debug name is not its symbol, and then shows no binary for any of them.
     */
    private int leaf(List<Frame> stack) {
        int node = Stacks.ROOT;
        Frame outer = null;
        for (int i = stack.size() - 1; i >= 0; i--) {
            Frame frame = stack.get(i);
            Frame host = outer != null && outer.line.address().equals(frame.line.address()) ? outer : null;
            boolean inlined = host != null && frame.line.inlined();
            String object = host != null && frame.line.object() == null ? host.object : frame.line.object();
            if (frame.id < 0 || inlined != frame.inlined || !Objects.equals(object, frame.object)) {
                frame.object = object;
                frame.inlined = inlined;
                frame.id = stacks.frame(
                        new Symbol(frame.line.name(), frame.line.name(), null, object, 0, null), 0, inlined);
            }
            node = stacks.tree().child(node, frame.id);
            outer = frame;
        }
        return node;
    }
}
