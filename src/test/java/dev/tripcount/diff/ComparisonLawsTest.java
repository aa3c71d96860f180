package dev.tripcount.diff;

import static dev.tripcount.profile.Counts.known;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.diff.ShapeChange.Kind;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.RandomProfiles;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ComparisonLawsTest {
    private static final List<Function<SiteDiff, Changes<ShapeChange>>> LISTS =
            List.of(SiteDiff::branches, SiteDiff::loops, SiteDiff::indirectCalls, SiteDiff::hints, SiteDiff::unmatched);

    private static final Map<Enum<?>, Enum<?>> OPPOSITES = bothWays(Map.of(
            Kind.LOST_BIAS, Kind.GAINED_BIAS,
            Kind.STARTED_RUNNING, Kind.STOPPED_RUNNING,
            Kind.MORE_TRIPS, Kind.FEWER_TRIPS,
            Kind.MORE_ENTRIES, Kind.FEWER_ENTRIES,
            Kind.LOST_DOMINANT_TARGET, Kind.GAINED_DOMINANT_TARGET,
            Kind.GAINED_TARGET, Kind.LOST_TARGET,
            Kind.HINT_GAINED, Kind.HINT_LOST,
            FunctionChange.Kind.ROSE, FunctionChange.Kind.FELL,
            FunctionChange.Kind.APPEARED, FunctionChange.Kind.VANISHED));

    private static Map<Enum<?>, Enum<?>> bothWays(Map<Enum<?>, Enum<?>> pairs) {
        Map<Enum<?>, Enum<?>> all = new HashMap<>(pairs);
        pairs.forEach((one, other) -> all.put(other, one));
        return all;
    }

    /** Sums of up to three, so that two of them have many entries in common. */
    @Provide
    Arbitrary<Profile> profiles() {
        return pairs().map(list -> list.get(0));
    }

    @Provide
    Arbitrary<List<Profile>> pairs() {
        Arbitrary<Integer> parts = Arbitraries.integers().between(1, 3);
        return Combinators.combine(RandomProfiles.ofOneKind(6), parts, parts)
                .as((all, first, second) ->
                        List.of(Merge.of(all.subList(0, first)), Merge.of(all.subList(3, 3 + second))));
    }

    @Provide
    Arbitrary<Double> works() {
        return Arbitraries.of(1.0, 1.1, 3.3, 0.7);
    }

    private static Comparison compare(Profile base, double baseWork, Profile head, double headWork) {
        return new Comparison(
                new Comparison.Side(Fixtures.analysed(base), baseWork),
                new Comparison.Side(Fixtures.analysed(head), headWork));
    }

    @Property(tries = 800, seed = RandomProfiles.SEED)
    void swappingTheRunsGivesTheOppositeOfEachChange(
            @ForAll("pairs") List<Profile> pair, @ForAll("works") double work) {
        Profile a = pair.get(0);
        Profile b = pair.get(1);
        Comparison forward = compare(a, 1, b, work);
        Comparison back = compare(b, work, a, 1);
        for (Basis basis : Basis.values()) {
            assertThat(back.functions(basis)
                            .map(it ->
                                    Arrays.asList(it.function(), OPPOSITES.get(it.change()), it.after(), it.before())))
                    .containsExactlyInAnyOrderElementsOf(forward.functions(basis)
                            .map(it -> Arrays.asList(it.function(), it.change(), it.before(), it.after())));
            FunctionDiff.Totals totals = back.by(basis).totals();
            assertThat(forward.by(basis).totals())
                    .isEqualTo(new FunctionDiff.Totals(
                            totals.after(), totals.before(), totals.overlap(), totals.leftOut()));
        }
        SiteDiff there = new SiteDiff(forward);
        SiteDiff backAgain = new SiteDiff(back);
        for (Function<SiteDiff, Changes<ShapeChange>> list : LISTS) {
            // A site that moved has another position in each run, so only its function is compared. Its file and hash
            // may differ between the runs too.
            assertThat(list.apply(backAgain)
                            .map(it -> Arrays.<Object>asList(
                                    function(it),
                                    OPPOSITES.getOrDefault(it.change(), it.change()),
                                    it.after(),
                                    it.before(),
                                    it.weight())))
                    .containsExactlyInAnyOrderElementsOf(list.apply(there)
                            .map(it -> Arrays.<Object>asList(
                                    function(it), it.change(), it.before(), it.after(), it.weight())));
        }
        assertThat(backAgain.leftOut()).isEqualTo(there.leftOut());
    }

    private static String function(ShapeChange change) {
        return change.location().replaceFirst("(?s)[:#@].*", "");
    }

    @Property(tries = 800, seed = RandomProfiles.SEED)
    void everyLargeChangeIsListed(@ForAll("pairs") List<Profile> pair) {
        Profile a = pair.get(0);
        Profile b = pair.get(1);
        Comparison comparison = compare(a, 1, b, 1);
        SiteDiff diff = new SiteDiff(comparison);
        SiteDiff shapes = new SiteDiff(comparison);
        assertPairedWhereUnedited(shapes.branchMatches(), a, b, Profile::branches);
        assertPairedWhereUnedited(shapes.loopMatches(), a, b, Profile::loops);
        assertPairedWhereUnedited(shapes.siteMatches(), a, b, Profile::indirectCalls);
        assertListed(
                diff.branches(),
                shapes.branchMatches(),
                (Branch was, Branch now) -> (was.weight() == 0) != (now.weight() == 0)
                        || Math.abs(was.takenProbability() - now.takenProbability()) > 0.05);
        assertListed(
                diff.loops(),
                shapes.loopMatches(),
                (Loop was, Loop now) -> (was.entries() == 0) != (now.entries() == 0)
                        || Math.abs(Math.log(was.averageIterations() / now.averageIterations())) > 0.01);
        assertListed(
                diff.indirectCalls(),
                shapes.siteMatches(),
                (IndirectCall was, IndirectCall now) -> was.topShare() != null
                        && now.topShare() != null
                        && Math.abs(was.topShare() - now.topShare()) > 0.05);

        List<String> shown = comparison.functions(Basis.CALLS).stream()
                .map(FunctionChange::function)
                .toList();
        List<String> noted = comparison.by(Basis.CALLS).totals().leftOut();
        assertThat(a.functions())
                .filteredOn(was -> b.function(was.key()) == null
                        ? !movedUnchanged(was, a, b)
                        : b.function(was.key()).calls() != was.calls())
                .allMatch(was -> shown.contains(was.name()) != noted.contains(was.name()));
    }

    /** The head has it under another file or hash, with the same calls. */
    private static boolean movedUnchanged(FunctionCounts was, Profile base, Profile head) {
        return head.functions().stream()
                .anyMatch(now -> base.function(now.key()) == null
                        && now.name().equals(was.name())
                        && now.calls() == was.calls());
    }

    /** Each site is accounted for once, and keeps its location unless its function gained or lost one. */
    private static <T extends Site<T>> void assertPairedWhereUnedited(
            Matches<T> matches, Profile base, Profile head, Function<Profile, List<T>> section) {
        assertThat(Stream.concat(matches.pairs().stream().map(Matches.Pair::base), matches.onlyBase().stream()))
                .containsExactlyInAnyOrderElementsOf(section.apply(base));
        assertThat(Stream.concat(matches.pairs().stream().map(Matches.Pair::head), matches.onlyHead().stream()))
                .containsExactlyInAnyOrderElementsOf(section.apply(head));
        Matches<T> exact = Matches.byKey(section.apply(base), section.apply(head));
        List<FunctionCounts> edited = Stream.concat(exact.onlyBase().stream(), exact.onlyHead().stream())
                .flatMap(site -> Stream.of(base.owner(site.location()), head.owner(site.location())))
                .filter(Objects::nonNull)
                .toList();
        assertThat(matches.pairs())
                .containsAll(exact.pairs()
                        .where(pair -> edited.stream()
                                .noneMatch(function -> pair.base().location().startsWith(function.key() + ":"))));
    }

    private static <T extends Site<T>> void assertListed(
            Changes<ShapeChange> changes, Matches<T> matches, BiPredicate<T, T> changed) {
        List<String> wanted = matches.pairs().stream()
                .filter(pair -> known(pair.base().weight())
                        && known(pair.head().weight())
                        && changed.test(pair.base(), pair.head()))
                .map(pair -> pair.head().location())
                .toList();
        assertThat(changes.stream()
                        .map(ShapeChange::location)
                        .filter(wanted::contains)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(wanted);
    }

    @Property(tries = 400, seed = RandomProfiles.SEED)
    void threeTimesTheCountsForThreeTimesTheWorkIsNoChange(
            @ForAll("profiles") Profile once, @ForAll("works") double work) {
        Comparison comparison = compare(once, work, Merge.of(List.of(once, once, once)), work + work + work);
        for (Basis basis : Basis.values()) {
            assertThat(comparison.functions(basis)).isEmpty();
        }
        SiteDiff diff = new SiteDiff(comparison);
        assertThat(diff.branches().plus(diff.loops()).plus(diff.indirectCalls()).plus(diff.unmatched()))
                .isEmpty();
    }
}
