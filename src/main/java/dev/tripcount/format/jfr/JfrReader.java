package dev.tripcount.format.jfr;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntObjectHashMap;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.SampledStacks;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.text.Words;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers each kind of event apart, since they must never be added. */
final class JfrReader {

    private static final Metric TIMING = new Metric("jdk.MethodTiming", "events");
    private static final Set<String> EVENTS = Stream.concat(
                    EventKind.BY_EVENT.keySet().stream(), Stream.of(TIMING.name()))
            .collect(Collectors.toUnmodifiableSet());

    private final class Gathered {
        final SampledStacks.Weights weights = stacks.weights();
        long cut;
    }

    private final ReadContext context;
    private final NavigableMap<EventKind, Gathered> kinds = new TreeMap<>();
    private final Timings timings;
    private final SampledStacks stacks;

    JfrReader(ReadContext context) {
        this.context = context;
        this.timings = new Timings(context);
        this.stacks = new SampledStacks(context);
    }

    void add(Chunk chunk) {
        Traces traces = new Traces(chunk, stacks);
        IntObjectHashMap<List<String>> threads = new IntObjectHashMap<>();
        Predicate<Struct> isWall = WallSamples.in(chunk);
        chunk.events(EVENTS, (type, event) -> {
            EventKind named = EventKind.BY_EVENT.get(type);
            if (named == null) {
                timings.add(chunk, event);
            } else if (event.number("failed", 0) == 0) {
                EventKind kind = named == EventKind.EXECUTION && isWall.test(event) ? EventKind.WALL : named;
                Gathered gathered = kinds.computeIfAbsent(kind, added -> new Gathered());
                long weight = kind.weight(event, chunk);
                Traces.Trace trace = traces.of(event);
                gathered.weights.add(trace.leaf(), weight, 0, thread(event, threads));
                gathered.cut = Counts.add(gathered.cut, trace.truncated() ? weight : 0);
            }
        });
        timings.endChunk(chunk);
    }

    /** @param known labels, by their threads' positions in the chunk */
    private static List<String> thread(Struct event, IntObjectHashMap<List<String>> known) {
        String field = event.positionOf("sampledThread") == Type.ABSENT ? "eventThread" : "sampledThread";
        int position = event.positionOf(field);
        if (!known.containsKey(position)) {
            Struct thread = event.struct(field);
            String name = thread == null
                    ? ""
                    : thread.text("javaName").isEmpty() ? thread.text("osName") : thread.text("javaName");
            known.put(position, List.of(SampledStacks.label("thread", name.isEmpty() ? "(unnamed)" : name)));
        }
        return known.get(position);
    }

    Reading reading() {
        List<Metric> metrics = kinds.keySet().stream().map(EventKind::metric).collect(Collectors.toList());
        if (!timings.isEmpty()) {
            metrics.add(
                    (int) kinds.keySet().stream()
                            .filter(EventKind::countsSamples)
                            .count(),
                    TIMING);
        }
        if (metrics.isEmpty()) {
            throw new ProfileException(
                    "This JFR recording holds no samples. Record for longer, with jdk.ExecutionSample enabled.");
        }

        context.skip("All other events.");
        if (context.askedMetric() == null
                && kinds.keySet().stream().noneMatch(EventKind::countsSamples)
                && timings.isEmpty()) {
            context.warn("This JFR recording holds no CPU samples, so its metric is "
                    + metrics.get(0).name() + ".");
        }
        return context.reading(metrics, metrics.get(0).name(), this::profile);
    }

    private Profile profile(String metric) {
        EventKind kind = EventKind.BY_EVENT.get(metric);
        if (kind == null) {
            Header header = Header.of(
                    new Measure(JfrFormat.ID, metric, null, Accuracy.EXACT, 1), UNKNOWN, Set.of(Section.FUNCTIONS));
            return Profile.with(header, timings.functions()).build();
        }
        Gathered gathered = requireNonNull(kinds.get(kind));

        if (gathered.cut > 0) {
            context.warn(Words.percent((double) gathered.cut / (double) gathered.weights.total())
                    + " of the stacks lack their outer end, so"
                    + " outer functions' totals are too low. Record with -XX:FlightRecorderOptions:stackdepth=2048.");
        }
        return kind.profile(gathered.weights);
    }
}
