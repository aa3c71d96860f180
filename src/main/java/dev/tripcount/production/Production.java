package dev.tripcount.production;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.filter.Filter;
import dev.tripcount.profile.filter.Grouping;
import dev.tripcount.project.Projects;
import dev.tripcount.rule.Quantity;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunIndex;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.Sections;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Gives what a project's newest profiles from production say of its functions. */
@Service
public class Production {

    private static final int MOST_PROFILES = 5;
    private static final int MOST_SEARCHED = 30;
    private static final int MOST_KEPT = 50;
    private static final Pattern WAITING = Pattern.compile("(?i)delay|contention|monitor|park|wall|goroutine");

    private record Key(List<String> uploads, List<String> ownCode) {}

    private final RunIndex index;
    private final Runs runs;
    private final RunViews views;
    private final Sections sections;
    private final Projects projects;
    private final TestedPackages tested;
    private final Cache<Key, ProductionShares> known =
            Caffeine.newBuilder().maximumSize(MOST_KEPT).softValues().build();

    Production(RunIndex index, Runs runs, RunViews views, Sections sections, Projects projects, TestedPackages tested) {
        this.index = index;
        this.runs = runs;
        this.views = views;
        this.sections = sections;
        this.projects = projects;
        this.tested = tested;
    }

    /** Whether a measure is of computing, rather than of memory, statements or waiting. */
    public static boolean isOfCpu(Measure measure) {
        return Set.of(Quantity.WORK, Quantity.TIME).contains(Quantity.of(measure))
                && !WAITING.matcher(String.valueOf(measure.metric())).find();
    }

    public ProductionShares of(String project) {
        List<String> uploads = index.fromProduction(project, MOST_SEARCHED);
        if (uploads.isEmpty()) {
            return ProductionShares.NONE;
        }
        // The last pattern that fits holds, so the settings overrule the tests.
        List<String> ownCode = Stream.concat(
                        tested.patterns(project).stream(), projects.settings(project).regression().ownCode().stream())
                .toList();
        Key key = new Key(uploads, ownCode);
        // Not computed inside the cache, where a wait for memory would hold up other projects.
        ProductionShares shares = Objects.requireNonNullElseGet(known.getIfPresent(key), () -> read(uploads, ownCode));
        known.put(key, shares);
        return shares;
    }

    private ProductionShares read(List<String> uploads, List<String> ownCode) {
        List<Run> newest = uploads.stream()
                .flatMap(id -> runs.find(id).stream())
                .filter(run -> isOfCpu(run.measure()) && run.totalWeight() > 0)
                .limit(MOST_PROFILES)
                .toList();
        return new ProductionShares(newest.stream()
                .flatMap(run -> entries(run, ownCode, newest.size()).stream())
                .toList());
    }

    private List<ProductionShares.Entry> entries(Run run, List<String> ownCode, int profiles) {
        RunView whole = views.of(run);
        Profile folded = views.of(run, new Filter(Grouping.FUNCTION, "", "", true, ownCode))
                .profile();
        BitSet own = whole.ownCode(ownCode);
        double divisor = (double) run.totalWeight() * profiles;
        return IntStream.range(0, whole.profile().functions().size())
                .mapToObj(i -> {
                    FunctionCounts function = whole.profile().functions().get(i);
                    FunctionCounts withLibraries = folded.function(function.key());
                    long self = Math.max(
                            whole.analysis().ranking().weight(i), withLibraries == null ? 0 : withLibraries.selfCost());
                    long total = Math.max(self, run.measure().totalsAreCycles() ? 0 : function.totalCost());
                    return new ProductionShares.Entry(
                            FunctionName.of(function),
                            new ProductionShares.Share(
                                    run.id(),
                                    function.key(),
                                    function.name(),
                                    (double) self / divisor,
                                    (double) total / divisor),
                            own.get(i));
                })
                .filter(entry -> entry.share().total() > 0)
                .toList();
    }

    /** What is hot in production, and run by none of the project's workloads: where the gate is blind. */
    public List<ProductionShares.Share> untested(String project, List<Run> newestOfEachSeries) {
        return newestOfEachSeries.isEmpty()
                ? List.of()
                : of(project)
                        .notAmong(newestOfEachSeries.stream()
                                .filter(run -> run.id().equals(run.uploadId()))
                                .flatMap(run -> sections.only(run.id(), Section.FUNCTIONS).stream())
                                .flatMap(profile -> profile.functions().stream())
                                .filter(function ->
                                        function.calls() > 0 || function.selfCost() > 0 || function.totalCost() > 0));
    }
}
