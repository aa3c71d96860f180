package dev.tripcount.format.jfr;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.Reading;
import dev.tripcount.format.SampledStacks;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers each kind of sample apart, since they must never be added. */
final class JfrReader {
    private static final List<String> SAMPLES =
            List.of("jdk.ExecutionSample", "jdk.CPUTimeSample", "profiler.WallClockSample", "jdk.NativeMethodSample");
    private static final String TIMING = "jdk.MethodTiming";
    private static final Set<String> EVENTS =
            Stream.concat(SAMPLES.stream(), Stream.of(TIMING)).collect(Collectors.toUnmodifiableSet());

    private final class Kind {
        final SampledStacks stacks = new SampledStacks(reading);
        long cut;
    }

    private final Reading reading;
    private final Map<String, Kind> kinds = new HashMap<>();
    private final Map<String, Long> invocations = new HashMap<>();

    JfrReader(Reading reading) {
        this.reading = reading;
    }

    void add(Chunk chunk) {
        Map<Kind, Traces> traces = new HashMap<>();
        chunk.events(EVENTS, (type, event) -> {
            if (type.equals(TIMING)) {
                addTiming(event);
            } else if (event.number("failed", 0) == 0) {
                Kind kind = kinds.computeIfAbsent(type, added -> new Kind());
                long weight = Math.max(event.number("samples", 1), 0);
                boolean cut = traces.computeIfAbsent(kind, added -> new Traces(chunk, kind.stacks))
                        .add(event, weight);
                kind.cut = Counts.add(kind.cut, cut ? weight : 0);
            }
        });
    }

    /** Each event holds the count so far. */
    private void addTiming(Struct event) {
        String method = MethodNames.of(event.struct("method")).key();
        invocations.merge(
                invocations.containsKey(method) ? method : reading.entry(method),
                event.number("invocations", UNKNOWN),
                Math::max);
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
