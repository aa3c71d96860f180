package dev.tripcount.format.jfr;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.JavaNames;
import dev.tripcount.format.Reading;
import dev.tripcount.format.SampledStacks;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.Words;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import org.jspecify.annotations.Nullable;

/** Gathers each kind of sample apart, since they must never be added. No other event is looked at: some hold secrets. */
final class JfrReader {
    private static final List<String> SAMPLES =
            List.of("jdk.ExecutionSample", "jdk.CPUTimeSample", "profiler.WallClockSample", "jdk.NativeMethodSample");
    private static final String TIMING = "jdk.MethodTiming";
    /** Each chunk has objects of its own, so caches by identity are emptied now and then. */
    private static final int MOST_CACHED = 50_000;

    private final class Kind {
        final SampledStacks stacks = new SampledStacks(reading);
        final IdentityHashMap<RecordedStackTrace, Integer> leaves = new IdentityHashMap<>();
        final IdentityHashMap<RecordedMethod, Map<Integer, Integer>> frames = new IdentityHashMap<>();
        long cut;

        void add(@Nullable RecordedStackTrace trace, long weight) {
            if (leaves.size() > MOST_CACHED) {
                leaves.clear();
                frames.clear();
            }
            stacks.tree().add(trace == null ? Stacks.ROOT : leaves.computeIfAbsent(trace, this::leaf), weight);
            cut += trace != null && trace.isTruncated() ? weight : 0;
        }

        private int leaf(RecordedStackTrace trace) {
            List<RecordedFrame> leafFirst = trace.getFrames();
            int node = Stacks.ROOT;
            for (int i = leafFirst.size() - 1; i >= 0; i--) {
                RecordedFrame frame = leafFirst.get(i);
                // The typed getters look each field up twice, and these lookups are most of an import's time.
                RecordedMethod method = frame.getValue("method");
                int line = Math.max(frame.<Integer>getValue("lineNumber"), 0);
                boolean inlined = "Inlined".equals(frame.getValue("type"));
                int id = frames.computeIfAbsent(method, added -> new HashMap<>())
                        .computeIfAbsent(
                                inlined ? ~line : line,
                                added -> stacks.frame(symbol(method, frame.getType()), line, inlined));
                node = stacks.tree().child(node, id);
            }
            return node;
        }
    }

    private final Reading reading;
    private final Map<String, Kind> kinds = new HashMap<>();
    private final Map<String, Long> invocations = new HashMap<>();

    JfrReader(Reading reading) {
        this.reading = reading;
    }

    void add(RecordedEvent event) {
        String type = event.getEventType().getName();
        if (type.equals(TIMING)) {
            // Each event holds the count so far.
            invocations.merge(
                    reading.detail(symbol(event.getValue("method"), null).key()),
                    event.getLong("invocations"),
                    Math::max);
        } else if (SAMPLES.contains(type) && !(event.hasField("failed") && event.getBoolean("failed"))) {
            long weight = event.hasField("samples") ? event.getLong("samples") : 1;
            kinds.computeIfAbsent(type, added -> new Kind()).add(event.getStackTrace(), Math.max(weight, 0));
        }
    }

    /** async-profiler gives native frames a library for a class, and a descriptor that is not one. */
    private static Symbol symbol(@Nullable RecordedMethod method, @Nullable String frameType) {
        if (method == null || method.getName() == null) {
            return Symbol.named("(unknown)");
        }
        String owner = method.getType() == null
                ? ""
                : requireNonNullElse(method.getType().getName(), "");
        String descriptor = requireNonNullElse(method.getDescriptor(), "");
        if (owner.isEmpty() || descriptor.equals("()L;") || "C++".equals(frameType) || "Kernel".equals(frameType)) {
            return Symbol.named(method.getName());
        }
        return Symbol.named(owner + "." + method.getName() + JavaNames.parameters(descriptor));
    }

    Profile profile() {
        List<String> metrics = Stream.concat(
                        SAMPLES.stream().filter(kinds::containsKey),
                        Stream.of(TIMING).filter(it -> !invocations.isEmpty()))
                .toList();
        if (metrics.isEmpty()) {
            throw new ProfileException(
                    "This JFR recording holds no samples. Record with -XX:StartFlightRecording:settings=profile, for longer.");
        }
        String metric = reading.chooseMetric(metrics, metrics.get(0));
        reading.skip(
                "All other events. The original still has them, environment variables and command lines included.");
        Kind kind = kinds.get(metric);
        if (kind == null) {
            List<FunctionCounts> functions = invocations.entrySet().stream()
                    .map(it -> new FunctionCounts(
                            Symbol.named(it.getKey()), Math.max(it.getValue(), UNKNOWN), UNKNOWN, UNKNOWN, Tally.EMPTY))
                    .toList();
            Header header = Header.of(
                    new Measure(JfrFormat.ID, metric, null, Accuracy.EXACT, 1), UNKNOWN, Set.of(Section.FUNCTIONS));
            return new Profile(header, functions, List.of(), List.of(), List.of(), List.of());
        }
        Profile profile = kind.stacks.samples(JfrFormat.ID, metric);
        if (kind.cut > 0) {
            reading.warn(
                    Words.percent((double) kind.cut / (double) profile.header().totalSamples())
                            + " of the stacks lack their outer end, so"
                            + " outer functions' totals are too low. Record with -XX:FlightRecorderOptions:stackdepth=2048.");
        }
        return profile;
    }
}
