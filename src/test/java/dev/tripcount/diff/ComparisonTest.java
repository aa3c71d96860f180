package dev.tripcount.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.tripcount.support.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    private static Comparison compare(String base, String head) {
        return new Comparison(side(base, 1), side(head, 1));
    }

    private static Comparison.Side side(String profile, double work) {
        return new Comparison.Side(Fixtures.analysed(Fixtures.profile(profile)), work);
    }

    private static Slowdowns shapes(String section, String base, String head) {
        String file = "{'functions': {'f': {}}, '" + section + "': {%s}}";
        return new Slowdowns(
                new SiteDiff(compare(file.formatted(base), file.formatted(head))), 1, LoopChanges.LEAST_FACTOR, 0);
    }

    private static String branch(String location, int taken) {
        return "'%s': {'taken_count': %d, 'not_taken_count': %d}".formatted(location, taken, 100 - taken);
    }

    @Test
    void functionsRiseFallAppearAndVanishLargestFirst() {
        Comparison comparison = compare(
                Fixtures.calls("same", 40, "up", 10, "down", 30, "gone", 20),
                Fixtures.calls("same", 40, "up", 35, "down", 20, "new", 5));
        assertThat(comparison.functions(Basis.WEIGHT).largestFirst(FunctionChange::magnitude))
                .extracting(FunctionChange::function, FunctionChange::change, FunctionChange::delta)
                .containsExactly(
                        tuple("up", FunctionChange.Kind.ROSE, 25L),
                        tuple("gone", FunctionChange.Kind.VANISHED, -20L),
                        tuple("down", FunctionChange.Kind.FELL, -10L),
                        tuple("new", FunctionChange.Kind.APPEARED, 5L));
        assertThat(comparison.by(Basis.WEIGHT).totals().overlap()).isCloseTo(0.4 + 0.1 + 0.2, within(1e-12));
    }

    @Test
    void aChangeOfOneShowsAboveTwoToTheFiftyThird() {
        assertThat(compare(Fixtures.calls("f", 1L << 60), Fixtures.calls("f", (1L << 60) + 1))
                        .functions(Basis.CALLS))
                .extracting(FunctionChange::delta)
                .containsExactly(1L);
    }

    @Test
    void aTotalPastTwoToTheSixtyThirdDoesNotWrap() {
        String file = "{'functions': {'f': {'total_cycles': %1$d}, 'g': {'total_cycles': %1$d}}}".formatted(1L << 62);
        assertThat(compare(file, file).by(Basis.TIME).totals().after()).isEqualTo(0x1p63);
    }

    @Test
    void countsAreDividedByWork() {
        assertThat(new Comparison(side(Fixtures.calls("f", 100), 1), side(Fixtures.calls("f", 200), 2))
                        .functions(Basis.WEIGHT))
                .isEmpty();
    }

    @Test
    void unlikeUnitsGetAMessageAndNoNumber() {
        assertThatThrownBy(() ->
                        compare(Fixtures.calls("f", 1), "{'cost_unit': 'bytes', 'functions': {'f': {'self_cost': 1}}}"))
                .hasMessageContainingAll("cannot be compared", "events", "bytes");
    }

    @Test
    void branchesFlipOrLoseTheirBias() {
        Slowdowns shapes = shapes(
                "branches",
                String.join(",", branch("f:1", 95), branch("f:2", 95), branch("f:3", 60)),
                String.join(",", branch("f:1", 5), branch("f:2", 70), branch("f:3", 80)));
        assertThat(shapes.branches())
                .extracting(ShapeChange::location, ShapeChange::change)
                .containsExactly(tuple("f:1", ShapeChange.Kind.FLIPPED), tuple("f:2", ShapeChange.Kind.LOST_BIAS));
    }

    @Test
    void aSiteThatSplitsLosesItsTargetAndItsHint() {
        Slowdowns shapes = shapes(
                "indirect_calls",
                "'f:1': {'total_calls': 10, 'targets': {'A': 10}}",
                "'f:1': {'total_calls': 10, 'targets': {'A': 8, 'B': 2}}");
        assertThat(shapes.indirectCalls())
                .extracting(ShapeChange::change)
                .containsExactly(ShapeChange.Kind.LOST_DOMINANT_TARGET);
        assertThat(shapes.diff().hints())
                .extracting(ShapeChange::message)
                .containsExactly("is no longer a devirtualize candidate");
    }

    @Test
    void shiftedLocationsMatchByBlockThenByOrderAndTheRestAreListed() {
        Slowdowns byBlock = shapes(
                "branches", String.join(",", branch("f:bb1:4", 95), branch("f:bb2:8", 5)), branch("f:bb2:9", 95));
        assertThat(byBlock.branches())
                .extracting(ShapeChange::location, ShapeChange::before)
                .containsExactly(tuple("f:bb2:9", 0.05));
        assertThat(byBlock.diff().unmatched()).extracting(ShapeChange::location).containsExactly("f:bb1:4");

        Slowdowns byOrder = shapes(
                "branches",
                String.join(",", branch("f:8", 95), branch("f:9", 5)),
                String.join(",", branch("f:99", 95), branch("f:100", 5)));
        assertThat(byOrder.branches()).isEmpty();
        assertThat(byOrder.diff().unmatched()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            f.part.0                                      | f
            f.isra.0.constprop.12.cold                    | f
            f.llvm.1234567890                             | f
            core::fmt::write::h0123456789abcdef           | core::fmt::write
            _ZN4core3fmt5write17h0123456789abcdefE        | _ZN4core3fmt5writeE
            a.B$$Lambda$12/0x0000000800c03000.run()       | a.B$$Lambda.run()
            a.B$$Lambda$12+0x0000000800c03000.1234.run()  | a.B$$Lambda.run()
            a.B$$Lambda.0x000000007b04e000.run()          | a.B$$Lambda.run()
            LambdaForm$DMH/s21ef14da.invoke()             | LambdaForm$DMH.invoke()
            libc.so.6+0x1f2a                              | libc.so.6+0x1f2a
            parse.partial                                 | parse.partial
            """)
    void generatedPartsOfANameDoNotCount(String name, String normal) {
        assertThat(NormalForm.of(name)).isEqualTo(normal);
    }
}
