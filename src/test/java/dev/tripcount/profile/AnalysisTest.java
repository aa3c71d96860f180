package dev.tripcount.profile;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.profile.analysis.Inconsistencies;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.support.Fixtures;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AnalysisTest {
    @Test
    void weightIsRecordedEventsWhereThereIsNoSelfCost() {
        Ranking ranking = new Ranking(Fixtures.profile("""
                {'functions': {'a': {'call_count': 1}, 'a::b': {'call_count': 20}},
                 'blocks': {'a:0': {'execution_count': 300}, 'stray:0': {'execution_count': 7}},
                 'branches': {'a::b:0:1': {'taken_count': 4000, 'not_taken_count': 50000}},
                 'loops': {'a:l': {'entry_count': 9, 'total_iterations': 600000}}}"""));
        assertThat(List.of(ranking.weight(0), ranking.weight(1), ranking.total()))
                .containsExactly(600_301L, 54_020L, 654_321L);
    }

    @Test
    void weightIsSelfCostWhereThereIsOne() {
        Ranking ranking = new Ranking(
                Fixtures.profile(
                        "{'cost_unit': 'ops', 'functions': {'a': {'call_count': 99}, 'b': {'self_cost': 5}, 'c': {'self_cost': null}}}"));
        assertThat(List.of(ranking.weight(0), ranking.weight(1), ranking.weight(2)))
                .containsExactly(0L, 5L, UNKNOWN);
        assertThat(ranking.heaviestFirst()).containsExactly(1, 0, 2);
    }

    @Test
    void theHotSetIsTheFewestFunctionsThatHoldNinetyPercent() {
        assertThat(Fixtures.analysed(Fixtures.read(Fixtures.calls("a", 60, "b", 30, "c", 10)))
                        .hotSet()
                        .size())
                .isEqualTo(2);
        assertThat(Fixtures.analysed(Fixtures.read(Fixtures.calls("a", 60, "b", 29, "c", 11)))
                        .hotSet()
                        .size())
                .isEqualTo(3);
        assertThat(Fixtures.analysed(Fixtures.read(Fixtures.calls("a", 0))).hotSet())
                .isEqualTo(new Ranking.HotSet(0, 0, null));
    }

    @Test
    void withoutCallCountsTheHotFunctionsAreTheHotSetAndInliningIsUnknown() {
        Hints hints = Hints.of(Fixtures.analysed(Fixtures.profile("""
                {'cost_unit': 'samples', 'functions': {'a': {'call_count': null, 'self_cost': 95},
                                                       'b': {'call_count': null, 'self_cost': 5}}}""")));
        assertThat(hints.hotFunctions()).containsExactly("a");
        assertThat(hints.inlineCandidates()).isNull();
    }

    @Test
    void tiedTargetsGoByCodePoint() {
        assertThat(Tally.of(Map.of("😀", 5L, "\uFB01", 5L)).top().key()).isEqualTo("\uFB01");
    }

    @Test
    void inconsistentDataIsKeptWithAWarningForEachKind() {
        assertThat(Inconsistencies.of(Fixtures.profile("""
                {'functions': {'f': {'total_cycles': 5}}, 'branches': {'f:b': {}},
                 'loops': {'f:1': {'total_iterations': 3}, 'f:2': {'entry_count': 1, 'min_iterations': 4, 'max_iterations': 2}}}""")))
                .map(warning -> warning.split("[,:]")[0])
                .containsExactly(
                        "The profile has no samples",
                        "1 function with cycles but no calls",
                        "1 branch that never ran",
                        "1 loop with iterations but no entries",
                        "1 loop with max_iterations below min_iterations");
    }

    @Test
    void aMergeKeepsAHistogramOnlyIfEveryPartHasOne() {
        Profile with = Fixtures.profile("{'loops': {'f:l': {'entry_count': 2, 'histogram': [[3, 3, 2]]}}}");
        Profile without = Fixtures.profile("{'loops': {'f:l': {'entry_count': 1}}}");
        assertThat(Merge.of(with, with).loops().get(0).histogram().buckets())
                .containsExactly(new Histogram.Bucket(3, 3, 4));
        assertThat(Merge.of(with, without).loops().get(0).histogram()).isNull();
    }

    @Test
    void aMergeRefusesAnOverflowAndUnlikeUnits() {
        Profile huge = Fixtures.read(Fixtures.calls("f", Long.MAX_VALUE));
        assertThatThrownBy(() -> Merge.of(huge, huge)).hasMessageContainingAll("\"f\"", "overflow");
        Profile costed = Fixtures.profile("{'cost_unit': 'ops', 'functions': {'f': {'self_cost': 1}}}");
        assertThatThrownBy(() -> Merge.of(huge, costed)).hasMessageContainingAll("events", "ops");
    }
}
