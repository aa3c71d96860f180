package dev.tripcount.run.query;

import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.format.Limits;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.filter.Filter;
import dev.tripcount.profile.filter.FilteredProfile;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Draft;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.store.Sections;
import dev.tripcount.web.Problem;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/**
 * Keeps the runs that were used last decoded. They share one part of the heap with the profiles that are being read or
 * merged, and give way to those.
 */
@Service
public class RunViews {
    private record Key(
            String id,
            int revision,
            String metric,
            @Nullable Set<String> tests,
            Thresholds thresholds,
            @Nullable Filter filter) {}

    private record Kept(RunView view, long bytes) {}

    private record Derived(List<RunView> views, Object variant, Object value) {}

    /** Every upload is remembered, and a heap full of small runs that nobody looks at keeps the collector busy. */
    private static final int MOST_RUNS = 12;

    private final Sections sections;
    private final Projects projects;
    private final long budget = Limits.defaults().memory();
    /** Less than the budget, since lists and checks hold more for a run than its entries. */
    private final long cacheBudget = budget * 5 / 6;

    // Strictly by last use. A cache that favours frequency would keep old runs beside the two that a check is holding.
    private final Map<Key, Kept> cache = new LinkedHashMap<>(16, 0.75f, true);
    private final Object decoding = new Object();
    private long cached;

    private long leased;
    private @Nullable Derived derived;

    RunViews(Sections sections, Projects projects) {
        this.sections = sections;
        this.projects = projects;
    }

    public RunView of(Run run) {
        Key key = key(run, null);
        return find(key).orElseGet(() -> decode(run, key));
    }

    /** The run as a filter shows it. */
    public RunView of(Run run, FilterQuery query) {
        Filter filter = query.filter(ownCode(run));
        if (!filter.active()) {
            return of(run);
        }
        Key key = key(run, filter);
        return find(key).orElseGet(() -> filtered(run, key, filter));
    }

    /** Which of a view's functions are the project's own, by position. */
    public BitSet ownCode(Run run, RunView view) {
        return view.ownCode(ownCode(run));
    }

    private List<String> ownCode(Run run) {
        return projects.settings(run.project()).regression().ownCode();
    }

    private Key key(Run run, @Nullable Filter filter) {
        return new Key(
                run.id(),
                run.revision(),
                run.metricName(),
                run.tests(),
                projects.settings(run.project()).thresholds(),
                filter);
    }

    private RunView filtered(Run run, Key key, Filter filter) {
        synchronized (decoding) {
            return find(key).orElseGet(() -> {
                Analysis whole = of(run).analysis();
                makeRoom(run.footprint());
                FilteredProfile.Result result = FilteredProfile.of(whole, filter);
                Analysis analysis = new Analysis(result.profile(), key.thresholds());
                RunView view = new RunView(analysis, () -> FunctionWeight.of(analysis));
                view.setOwnCode(filter.ownCode(), function -> result.own().contains(function.key()));
                return keep(key, new Kept(view, Footprint.of(result.profile())));
            });
        }
    }

    /** One at a time, so that a run is not decoded twice over, nor many at once. */
    private RunView decode(Run run, Key key) {
        synchronized (decoding) {
            return find(key).orElseGet(() -> {
                makeRoom(run.footprint());
                Profile profile = Optional.ofNullable(run.unstoredProfile())
                        .or(() -> sections.profile(run.id()))
                        .orElseThrow(() -> Runs.missing(run.id()));
                Analysis analysis = new Analysis(profile, key.thresholds());
                return keep(key, new Kept(new RunView(analysis, () -> FunctionWeight.of(analysis)), run.footprint()));
            });
        }
    }

    private synchronized Optional<RunView> find(Key key) {
        return Optional.ofNullable(cache.get(key)).map(Kept::view);
    }

    private synchronized RunView keep(Key key, Kept kept) {
        if (cache.containsKey(key)) {
            drop(key);
        }
        if (cache.size() == MOST_RUNS) {
            dropLeastRecent();
        }
        makeRoom(kept.bytes());
        cache.put(key, kept);
        cached += kept.bytes();
        return kept.view();
    }

    private synchronized void makeRoom(long bytes) {
        while (!cache.isEmpty() && cached + bytes > Math.min(cacheBudget, budget - leased)) {
            dropLeastRecent();
        }
    }

    private synchronized void dropLeastRecent() {
        drop(cache.keySet().iterator().next());
    }

    @EventListener
    void forget(Runs.Deleted runs) {
        forget(runs.ids());
    }

    public synchronized void forget(List<String> ids) {
        cache.keySet().stream().filter(key -> ids.contains(key.id())).toList().forEach(this::drop);
    }

    private synchronized void drop(Key key) {
        Kept dropped = requireNonNull(cache.remove(key));
        cached -= dropped.bytes();
        if (derived != null && derived.views().contains(dropped.view())) {
            derived = null;
        }
    }

    /**
     * The last thing that was worked out from several views, such as a comparison that someone is paging through. It is
     * kept only as long as they all are, so that it holds none in memory.
     *
     * @param variant whatever else it depends on
     */
    public <T> T derived(Class<T> type, List<RunView> views, Object variant, Supplier<T> compute) {
        synchronized (this) {
            if (derived != null
                    && derived.views().equals(views)
                    && derived.variant().equals(variant)
                    && type.isInstance(derived.value())) {
                return type.cast(derived.value());
            }
        }
        T value = compute.get();
        synchronized (this) {
            if (cache.values().stream().map(Kept::view).toList().containsAll(views)) {
                derived = new Derived(views, variant, value);
            }
        }
        return value;
    }

    /** Spares a new run's first page the decoding. */
    public void remember(Run run, Draft draft) {
        List<FunctionWeight> weights = draft.weights();
        keep(
                new Key(
                        run.id(),
                        run.revision(),
                        run.metricName(),
                        null,
                        draft.analysis().thresholds(),
                        null),
                new Kept(new RunView(draft.analysis(), () -> weights), run.footprint()));
    }

    public Lease lease() {
        return new Lease();
    }

    /** Heap that the cache must leave free until this is closed. */
    public final class Lease implements AutoCloseable {
        private long held;

        private Lease() {}

        /** @throws Problem with 503 if others hold so much that this would not fit */
        public void growTo(long bytes) {
            synchronized (RunViews.this) {
                if (leased > held && leased - held + bytes > budget) {
                    throw Problem.unavailable(
                            "The server is reading other large profiles, and has no memory for this one yet.");
                }
                take(Math.max(bytes, held));
            }
        }

        private void take(long bytes) {
            synchronized (RunViews.this) {
                leased += bytes - held;
                held = bytes;
                makeRoom(0);
            }
        }

        @Override
        public void close() {
            take(0);
        }
    }
}
