package dev.tripcount.run.query;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.tripcount.format.columns.PartSum;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.filter.Filter;
import dev.tripcount.profile.filter.FilteredProfile;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Projects;
import dev.tripcount.run.PreparedRun;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.memory.MemoryBudget;
import dev.tripcount.run.store.Sections;
import dev.tripcount.web.Problem;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** Gives runs decoded and analysed, from the cache or from their blobs. */
@Service
public class RunViews {

    private final Sections sections;
    private final Projects projects;
    private final ViewCache cache;
    private final MemoryBudget budget;

    /** A monitor for each view, so that it is not decoded twice over, and yet waits for no other. */
    private final LoadingCache<ViewKey, Object> decoding =
            Caffeine.newBuilder().weakValues().build(key -> new Object());

    RunViews(Sections sections, Projects projects, ViewCache cache, MemoryBudget budget) {
        this.sections = sections;
        this.projects = projects;
        this.cache = cache;
        this.budget = budget;
    }

    public RunView of(Run run) {
        return of(run.row(), run.metricName(), run.tests());
    }

    /**
     * A stored run in one of its metrics.
     *
     * @param parts the tests, or the thread or label, to narrow it to; null for all
     */
    public RunView of(Run row, String metric, @Nullable Set<String> parts) {
        ViewKey key =
                ViewKey.of(row, metric, parts, projects.settings(row.project()).thresholds());
        return get(key, row.footprint(), () -> {
            if (parts != null) {
                Profile some = PartSum.of(of(row, metric, null).profile(), parts);
                return cache.keep(key, view(some, key), Footprint.of(some));
            }
            Profile profile = metric.equals(row.metricName())
                    ? sections.profile(row.id()).orElseThrow(() -> Runs.missing(row.id()))
                    : sections.inMetric(row.id(), metric)
                            .orElseThrow(() -> Problem.unprocessable(
                                    "Not all shards of this run were sent with the same parameter metric, so it lacks "
                                            + Words.quoted(metric) + "."));
            return cache.keep(key, view(profile, key), row.footprint());
        });
    }

    /** The run as a filter shows it. */
    public RunView of(Run run, FilterQuery query) {
        return of(run, query.filter(ownCode(run)));
    }

    public RunView of(Run run, Filter filter) {
        if (!filter.active()) {
            return of(run);
        }
        ViewKey key = key(run, filter);
        return get(key, run.footprint(), () -> {
            FilteredProfile.Result result = FilteredProfile.of(of(run).analysis(), filter);
            RunView view = view(result.profile(), key);
            view.setOwnCode(filter.ownCode(), function -> result.own().contains(function.key()));
            return cache.keep(key, view, Footprint.of(result.profile()));
        });
    }

    public Optional<RunView> ifDecoded(Run run) {
        return cache.find(key(run, null));
    }

    private static RunView view(Profile profile, ViewKey key) {
        return new RunView(new Analysis(profile, key.thresholds()));
    }

    private RunView get(ViewKey key, long bytes, Supplier<RunView> decode) {
        ViewScope scope = ViewScope.current().orElse(null);
        if (scope == null) {
            ViewScope brief = new ViewScope(budget);
            try (brief) {
                return get(key, bytes, decode);
            }
        }
        scope.hold(key, bytes);
        synchronized (decoding.get(key)) {
            return cache.find(key).orElseGet(decode);
        }
    }

    /**
     * Works on two runs, once there is room for all that it may need: both, one more of their history at a time, and both
     * with only some of their tests. It holds nothing while it waits, and asks for nothing later.
     */
    public <T> T withRoomFor(Run base, Run head, Supplier<T> work) {
        Map<ViewKey, Long> both = new HashMap<>(Map.of(key(base, null), base.footprint()));
        both.put(key(head, null), head.footprint());
        try (ViewScope scope = new ViewScope(budget)) {
            scope.reserve(both, base.footprint() + head.footprint());
            return work.get();
        }
    }

    /** Which of a view's functions are the project's own, by position. */
    public BitSet ownCode(Run run, RunView view) {
        return view.ownCode(ownCode(run));
    }

    private List<String> ownCode(Run run) {
        return projects.settings(run.project()).regression().ownCode();
    }

    private ViewKey key(Run run, @Nullable Filter filter) {
        return ViewKey.of(run, projects.settings(run.project()).thresholds(), filter);
    }

    @EventListener
    void forget(Runs.Deleted runs) {
        cache.dropAll(key -> runs.ids().contains(key.id()));
    }

    /**
     * The last thing that was worked out from several views, such as a comparison that someone is paging through. It is
     * kept only as long as they all are, so that it holds none in memory.
     *
     * @param variant whatever else it depends on
     */
    public <T> T derived(Class<T> type, List<RunView> views, Object variant, Supplier<T> compute) {
        return cache.derived(type, views, variant).orElseGet(() -> {
            T value = compute.get();
            cache.keepDerived(views, variant, value);
            return value;
        });
    }

    /** Spares a new run's first page the decoding. */
    public void remember(Run run, PreparedRun prepared) {
        cache.keep(
                ViewKey.of(run, prepared.analysis().thresholds(), null),
                new RunView(prepared.analysis(), prepared.weights()),
                run.footprint());
    }
}
