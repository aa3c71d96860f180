package dev.tripcount.format.jfr;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNullElseGet;

import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts calls from method timings. Each event holds its recording's count so far, and a file may join recordings. */
final class Timings {
    /** Two class loaders may each have a method of one name. Its id holds throughout a recording. */
    private record Method(long id, String name) {}

    private final ReadContext context;
    private final Map<String, Long> calls = new HashMap<>();
    private final Map<Method, Long> inChunk = new HashMap<>();
    /** Each recording's counts so far, by the time at which its next chunk would start. */
    private final Map<Long, Map<Method, Long>> recordings = new HashMap<>();

    Timings(ReadContext context) {
        this.context = context;
    }

    void add(Chunk chunk, Struct event) {
        Method method = new Method(
                event.number("method", 0),
                MethodNames.of(event.struct("method")).key());
        if (!inChunk.containsKey(method)) {
            chunk.hold(Footprint.DETAIL + method.name().length());
        }
        inChunk.merge(method, Math.max(event.number("invocations", UNKNOWN), UNKNOWN), Math::max);
    }

    /** A chunk goes on from another only if it starts in the very nanosecond in which that one ended. */
    void endChunk(Chunk chunk) {
        Map<Method, Long> soFar = requireNonNullElseGet(recordings.remove(chunk.startNanos()), HashMap::new);
        inChunk.forEach((method, count) -> {
            Long before = soFar.put(method, count);
            if (before == null) {
                context.detail(method.name());
            }
            // A count that fell has started again, as it does when timing is turned off and on.
            long added = before != null && known(before) && count >= before ? count - before : count;
            calls.merge(
                    calls.containsKey(method.name()) ? method.name() : context.entry(method.name()),
                    added,
                    Counts::add);
        });
        inChunk.clear();
        if (!soFar.isEmpty()) {
            recordings.put(chunk.endNanos(), soFar);
        }
    }

    boolean isEmpty() {
        return calls.isEmpty();
    }

    List<FunctionCounts> functions() {
        return calls.entrySet().stream()
                .map(it -> new FunctionCounts(Symbol.named(it.getKey()), it.getValue(), UNKNOWN, UNKNOWN, Tally.EMPTY))
                .toList();
    }
}
