package dev.tripcount.format.jfr;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntObjectHashMap;
import dev.tripcount.format.ReadContext;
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
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers each kind of event apart, since they must never be added. */
final class JfrReader {

    private static final Metric TIMING = new Metric("jdk.MethodTiming", "events");
    private static final Set<String> EVENTS = Stream.concat(
                    EventKind.BY_EVENT.keySet().stream(), Stream.of(TIMING.name()))
            .collect(Collectors.toUnmodifiableSet());

    private final class Gathered {
        final SampledStacks stacks = new SampledStacks(context);
        long cut;
    }

    private final ReadContext context;
    private final NavigableMap<EventKind, Gathered> kinds = new TreeMap<>();
    private final Timings timings;
    private @Nullable EventKind labelled;

    JfrReader(ReadContext context) {
        this.context = context;
        this.timings = new Timings(context);
    }

    void add(Chunk chunk) {
        Map<EventKind, Traces> traces = new EnumMap<>(EventKind.class);
        IntObjectHashMap<String> threads = new IntObjectHashMap<>();
        Predicate<Struct> isWall = WallSamples.in(chunk);
        chunk.events(EVENTS, (type, event) -> {
            EventKind named = EventKind.BY_EVENT.get(type);
            if (named == null) {
                timings.add(chunk, event);
            } else if (event.number("failed", 0) == 0) {
                EventKind kind = named == EventKind.EXECUTION && isWall.test(event) ? EventKind.WALL : named;
                Gathered gathered = kinds.computeIfAbsent(kind, added -> new Gathered());
                if (mayBeChosen(kind)) {
                    long weight = kind.weight(event, chunk);
                    if (kind != labelled) {
                        if (labelled != null) {
                            context.forgetLabels();
                        }
                        labelled = kind;
                    }
                    if (!context.label(thread(event, threads), weight)) {
                        return;
                    }
                    boolean cut = traces.computeIfAbsent(kind, added -> new Traces(chunk, gathered.stacks))
                            .add(event, weight);
                    gathered.cut = Counts.add(gathered.cut, cut ? weight : 0);
                }
            }
        });
        timings.endChunk(chunk);
    }

    /** @param known labels, by their threads' positions in the chunk */
    private static String thread(Struct event, IntObjectHashMap<String> known) {
        String field = event.positionOf("sampledThread") == Type.ABSENT ? "eventThread" : "sampledThread";
        int position = event.positionOf(field);
        if (!known.containsKey(position)) {
            Struct thread = event.struct(field);
            String name = thread == null
                    ? ""
                    : thread.text("javaName").isEmpty() ? thread.text("osName") : thread.text("javaName");
            known.put(position, ReadContext.labelOf("thread", name.isEmpty() ? "(unnamed)" : name));
        }
        return known.get(position);
    }

    private boolean mayBeChosen(EventKind kind) {
        String asked = context.askedMetric();
        return asked == null ? kind == kinds.firstKey() : kind == EventKind.BY_EVENT.get(asked);
    }

    Profile profile() {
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
                    "This JFR recording holds no samples. Record with -XX:StartFlightRecording:settings=profile, for longer.");
        }
        String metric = context.chooseMetric(metrics, metrics.get(0).name());
        context.skip(
                "All other events. The original still has them, environment variables and command lines included.");
        EventKind kind = EventKind.BY_EVENT.get(metric);
        if (kind == null) {
            Header header = Header.of(
                    new Measure(JfrFormat.ID, metric, null, Accuracy.EXACT, 1), UNKNOWN, Set.of(Section.FUNCTIONS));
            return new Profile(header, timings.functions(), List.of(), List.of(), List.of(), List.of());
        }
        Gathered gathered = requireNonNull(kinds.get(kind));
        if (context.askedMetric() == null && !kind.countsSamples()) {
            context.warn("This JFR recording holds no CPU samples, so its metric is " + metric + ".");
        }
        if (gathered.cut > 0) {
            context.warn(Words.percent((double) gathered.cut
                            / (double) gathered.stacks.tree().total())
                    + " of the stacks lack their outer end, so"
                    + " outer functions' totals are too low. Record with -XX:FlightRecorderOptions:stackdepth=2048.");
        }
        return kind.profile(gathered.stacks);
    }
}
