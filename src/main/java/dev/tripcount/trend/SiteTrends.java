package dev.tripcount.trend;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.Lineages;
import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.Identity;
import dev.tripcount.diff.Matches;
import dev.tripcount.diff.SiteMatcher;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.ProjectSettings;
import dev.tripcount.project.Projects;
import dev.tripcount.rule.Levels;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.Sections;
import dev.tripcount.source.RunSources;
import dev.tripcount.web.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/** The history of a loop, a branch or an indirect call site, followed from run to run as edits shift its location. */
@Service
class SiteTrends {
    /** Each point decodes a section, so these histories are short. */
    private static final int MOST_RUNS = 40;

    enum Kind {
        LOOP,
        BRANCH,
        INDIRECT_CALL
    }

    private record Quantity<T extends Site<T>>(
            Section section, Function<Profile, List<T>> sites, Function<T, @Nullable Double> value, String unit) {}

    private final Projects projects;
    private final Lineages lineages;
    private final Sections sections;
    private final Runs runs;
    private final RunViews views;
    private final RunSources sources;

    SiteTrends(Projects projects, Lineages lineages, Sections sections, Runs runs, RunViews views, RunSources sources) {
        this.projects = projects;
        this.lineages = lineages;
        this.sections = sections;
        this.runs = runs;
        this.views = views;
        this.sources = sources;
    }

    Trend of(Run run, Kind kind, String address) {
        String location = views.of(run).location(address);
        return switch (kind) {
            case LOOP ->
                of(
                        run,
                        location,
                        new Quantity<Loop>(
                                Section.LOOPS,
                                Profile::loops,
                                loop -> loop.entries() == 0 ? null : loop.averageIterations(),
                                "average trips"));
            case BRANCH ->
                of(
                        run,
                        location,
                        new Quantity<Branch>(
                                Section.BRANCHES,
                                Profile::branches,
                                branch -> branch.weight() == 0 ? null : branch.takenProbability(),
                                Trend.SHARE));
            case INDIRECT_CALL ->
                of(
                        run,
                        location,
                        new Quantity<IndirectCall>(
                                Section.INDIRECT_CALLS,
                                Profile::indirectCalls,
                                site -> site.totalCalls() == 0 ? null : site.topShare(),
                                Trend.SHARE));
        };
    }

    private <T extends Site<T>> Trend of(Run run, String location, Quantity<T> quantity) {
        RunView view = views.of(run);
        Profile own = view.profile();
        if (Keyed.indexOf(quantity.sites().apply(own), location) < 0) {
            throw Problem.notFound(
                    "This run's " + quantity.section().plural() + " include none at " + Words.quoted(location) + ".");
        }
        FollowedSite<T> site = new FollowedSite<>(run, view, location, quantity.sites());
        ProjectSettings settings = projects.settings(run.project());
        Commits commits = Commits.leadingTo(run, settings.mainBranch(), MOST_RUNS, lineages.of(run.track()));
        List<Trend.Point> points = new ArrayList<>();
        for (List<CommitRun> repeats : commits.repeats()) {
            Double value = runs.findAll(repeats.stream().map(CommitRun::id).toList()).stream()
                    .flatMap(repeat -> sections.only(repeat.id(), quantity.section()).stream()
                            .flatMap(other -> site.in(repeat, quantity.sites().apply(other))))
                    .reduce(Keyed::plus)
                    .map(quantity.value())
                    .orElse(null);
            points.add(commits.point(points.size(), value, null, null, null));
        }
        Function<double[], Levels> detector = run.measure().effectiveAccuracy() == Accuracy.EXACT
                ? Levels::ofCounts
                : values -> Levels.ofEstimates(values, 0);
        return commits.trend(
                run, own.readable(location), quantity.unit(), points, settings.regression(), detector, null);
    }

    /** One site of a run, which is looked for in other runs. */
    private final class FollowedSite<T extends Site<T>> {
        private final RunSources.Head head;
        private final String location;
        private final Locations locations;
        /** The function that holds the site; empty if the profile names none. */
        private final List<FunctionCounts> owner;

        private final String key;
        private final String prefix;
        private final List<T> siblings;
        private final Supplier<Identity> identity;

        FollowedSite(Run run, RunView view, String location, Function<Profile, List<T>> sites) {
            FunctionCounts function = view.profile().owner(location);
            this.head = sources.head(run);
            this.location = location;
            this.locations = new Locations(view.profile());
            this.owner = function == null ? List.of() : List.of(function);
            this.key = function == null ? "" : view.key(function);
            this.prefix = function == null ? location : function.key() + ":";
            this.siblings = near(sites.apply(view.profile()), prefix);
            this.identity = SingletonSupplier.of(
                    () -> new Identity(functionsOf(run.id()).orElseGet(() -> view.side(1))));
        }

        Stream<T> in(Run other, List<T> sites) {
            List<T> same = near(sites, prefix);
            if (owner.isEmpty() || (!same.isEmpty() && Identity.isStable(key))) {
                return among(other, owner, same);
            }
            List<FunctionCounts> former = functionsOf(other.id())
                    .map(side -> identity.get().counterparts(side).get(key))
                    .orElse(List.of());
            return among(
                    other,
                    former,
                    Keyed.summed(former.stream()
                            .flatMap(function -> near(sites, function.key() + ":").stream())
                            .distinct()
                            .toList()));
        }

        private Stream<T> among(Run other, List<FunctionCounts> functions, List<T> sites) {
            Edits edits = head.editsSince(other, functions);
            return SiteMatcher.match(locations, functions, sites, owner, siblings, edits).pairs().stream()
                    .filter(pair -> pair.head().location().equals(location))
                    .map(Matches.Pair::base);
        }
    }

    private Optional<Comparison.Side> functionsOf(String runId) {
        return sections.only(runId, Section.FUNCTIONS)
                .map(profile -> new Comparison.Side(new Analysis(profile, Thresholds.DEFAULTS), 1));
    }

    private static <T extends Site<T>> List<T> near(List<T> sites, String prefix) {
        return sites.subList(Keyed.firstNotBefore(sites, prefix), sites.size()).stream()
                .takeWhile(site -> site.location().startsWith(prefix))
                .toList();
    }
}
