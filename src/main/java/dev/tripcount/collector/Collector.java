package dev.tripcount.collector;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Hints;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.merge.Merge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The API that an interpreter or VM calls to record a profile. It starts disabled and is thread-safe; each thread has
 * its own open functions and loops. A location should start with its function's name and a colon.
 */
public final class Collector {
    /** @param calls null if this call was not sampled */
    private record OpenFunction(String name, Recording.@Nullable Calls calls, long startNanos) {}

    private static final class OpenLoop {
        final String location;
        long trips;

        OpenLoop(String location) {
            this.location = location;
        }
    }

    /** One thread's open functions and loops, valid until the next reset. */
    private record Open(Recording recording, Deque<OpenFunction> functions, Deque<OpenLoop> loops) {}

    private final String moduleName;

    @SuppressWarnings("ThreadLocalUsage") // Each collector has its own open frames.
    private final ThreadLocal<Open> open = new ThreadLocal<>();

    private @Nullable Profile merged;
    private volatile Recording recording = new Recording();
    private volatile boolean enabled;
    private volatile int rate = 1;

    public Collector(String moduleName) {
        this.moduleName = moduleName;
    }

    /** Records every event. */
    public void enable() {
        enable(1);
    }

    /**
     * Records one event in every N at each place. A rate below 1 counts as 1.
     *
     * @throws IllegalStateException if events have been recorded at another rate since the last reset
     */
    public synchronized void enable(int samplingRate) {
        int wanted = Math.max(1, samplingRate);
        if (wanted != rate && (recording.samples() > 0 || merged != null)) {
            throw new IllegalStateException(
                    "Counts at sampling rate " + rate + " would mix with counts at " + wanted + ". Reset first.");
        }
        rate = wanted;
        enabled = true;
    }

    public void disable() {
        enabled = false;
    }

    public boolean isEnabled() {
        return enabled;
    }

    public int samplingRate() {
        return rate;
    }

    public void enterFunction(String name) {
        enterFunction(name, null);
    }

    /** An unsampled entry still opens a frame, so that its exit and its blocks are not attributed to its caller. */
    public void enterFunction(String name, @Nullable String callSite) {
        if (enabled) {
            Recording.Calls calls = recording.function(name);
            open().functions()
                    .push(
                            calls.enter(rate, callSite)
                                    ? new OpenFunction(name, calls, System.nanoTime())
                                    : new OpenFunction(name, null, 0));
        }
    }

    /**
     * Adds the call's wall-clock microseconds to its total cycles. Ignored unless this is the innermost open function.
     */
    public void exitFunction(String name) {
        Deque<OpenFunction> functions = open().functions();
        if (!functions.isEmpty() && functions.element().name().equals(name)) {
            OpenFunction ended = functions.pop();
            if (enabled && ended.calls() != null) {
                ended.calls().took(System.nanoTime() - ended.startNanos());
            }
        }
    }

    public void recordBranch(String location, boolean taken) {
        if (enabled) {
            recording.branch(location).go(rate, taken);
        }
    }

    public void enterLoop(String location) {
        if (enabled) {
            open().loops().push(new OpenLoop(location));
        }
    }

    /** Counts a trip of the innermost open loop. Trips are never sampled; a loop's exit is. */
    public void recordIteration() {
        OpenLoop innermost = enabled ? open().loops().peek() : null;
        if (innermost != null) {
            innermost.trips++;
        }
    }

    /** Ignored unless this is the innermost open loop. */
    public void exitLoop(String location) {
        Deque<OpenLoop> loops = open().loops();
        if (!loops.isEmpty() && loops.element().location.equals(location)) {
            long trips = loops.pop().trips;
            if (enabled) {
                recording.loop(location).exit(rate, trips);
            }
        }
    }

    /** The block's location is the innermost open function, a colon and this id; outside any function, the id alone. */
    public void enterBlock(String id) {
        enterBlock(id, UNKNOWN);
    }

    public void enterBlock(String id, long instructions) {
        if (enabled) {
            OpenFunction function = open().functions().peek();
            recording.block(function == null ? id : function.name() + ":" + id).enter(rate, instructions);
        }
    }

    public void recordIndirectCall(String location, String target) {
        if (enabled) {
            recording.site(location).call(rate, target);
        }
    }

    /** What has been recorded and merged so far. Later events do not change it. */
    public synchronized Profile snapshot() {
        Profile own = recording.profile(moduleName, rate);
        return merged == null ? own : Merge.of(own, merged);
    }

    /** Clears all counts, and all open functions and loops. Keeps the module name, the rate and the enabled flag. */
    public synchronized void reset() {
        recording = new Recording();
        merged = null;
    }

    /** @throws ProfileException if the profile has a different sampling rate, or has costs */
    public synchronized void merge(Profile other) {
        merged = Merge.of(merged == null ? new Recording().profile(moduleName, rate) : merged, other);
    }

    public Hints hints() {
        return Hints.of(new Analysis(snapshot(), Thresholds.DEFAULTS));
    }

    /** Atomically writes a snapshot as a native file. */
    public void write(Path file) throws IOException {
        Recorded.write(snapshot(), file);
    }

    private Open open() {
        Open own = open.get();
        if (own == null || own.recording() != recording) {
            own = new Open(recording, new ArrayDeque<>(), new ArrayDeque<>());
            open.set(own);
        }
        return own;
    }
}
