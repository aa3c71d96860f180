package dev.tripcount.rule;

import static dev.tripcount.support.Fixtures.STACKS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.rule.Judgement.Change;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.RecordedSeries;
import dev.tripcount.support.RecordedSeries.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Work that a refactoring or a JIT moves, judged by the rule alone. */
class RefactoringsTest {
    private final List<Run> main = new ArrayList<>();

    private void commit(String profile) {
        main.add(Run.of(Fixtures.read(profile)));
    }

    private Judgement propose(String profile) {
        return RecordedSeries.judge(main, List.of(Run.of(Fixtures.read(profile))), false);
    }

    private static String outcome(Judgement check) {
        if (check.findings().isEmpty()) {
            return check.conclusive() ? "pass" : "inconclusive";
        }
        return check.findings().stream().map(Change::function).collect(Collectors.joining(" ", "regressed ", ""));
    }

    private void sampledHistory() {
        IntStream.range(0, 8).forEach(i -> commit(STACKS.replace("load 3000", "load " + (2_950 + i * 37 % 100))));
    }

    /** From "caller>function=instructions", each called 1,000 times. */
    private static String counted(String functions) {
        return Fixtures.json(Stream.of(("a=900000 b=900000 c=900000 d=900000 e=900000 " + functions).split(" "))
                .map(function -> function.split("[>=]"))
                .map(it -> "'%s': {'call_count': 1000, 'self_cost': %s, 'call_sites': {%s}}"
                        .formatted(
                                it[it.length - 2], it[it.length - 1], it.length == 2 ? "" : "'" + it[0] + ":1': 1000"))
                .collect(Collectors.joining(", ", "{'cost_unit': 'instructions', 'functions': {", "}}")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a>f=500000                | a>g=500000                | pass
            a>f=500000                | a>g=600000                | regressed g
            a>f=500000                | b>g=500000                | pass
            a>f=500000 f>x=200000     | a>g=500000 g>y=200000     | pass
            a>f=500000                | a>f=300000 f>g=215000     | pass
            a>f=500000                | a>f=300000 f>g=400000     | regressed g
            a>f=500000                | a>f=500000 f>g=25000      | pass
            a>f=300000 f>g=215000     | a>f=500000                | pass
            a>f=300000 f>g=215000     | a>f=600000                | regressed f
            a>f=300000 b>old=200000   | a>f=500000                | pass
            a>f=500000                | a>g=300000 g>h=215000     | pass
            a>f=500000                | a>g=300000 a>h=200000     | pass
            a>f=500000                | a>g=300000 a>h=300000     | regressed h
            a>f=500000                | a>g=300000 b>h=200000     | pass
            a>f=500000                | a>g=200000                | pass
            a>f=500000                | a>f=300000 a>g=200000     | pass
            a>f=500000                | a>f=400000 a>g=200000     | regressed g
            a>f=500000                | a>f=300000 b>g=200000     | pass
            a>f=300000 f>h=200000     | a>g=500000                | pass
            a>f=300000 a>h=200000     | a>g=500000                | pass
            a>f=500000                | a>g=500000 a>n=100000     | regressed n
            a>f=500000 f>h=200000     | a>f=300000 f>m=200000 m>k=200000 | pass
            a>f=500000                | a>f=50000 f>g=150000 g>h=150000 h>i=150000 | pass
            a>f=500000 b>h=100000     | a>g=500000 b>h=160000     | regressed h
            """)
    void aRefactoringIsNoFindingButARiseOfTheWholeBesideItIs(String before, String after, String expected) {
        commit(counted(before));
        assertThat(outcome(propose(counted(after)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Pattern.match 1500             | Pattern.match 2300                                       | regressed App.parse
            Heap.sift 1000                 | Heap.sift 1800                                           | regressed App.rank
            App.load 3000                  | App.read 1800~App.main;App.decode 1200                   | pass
            App.load 3000                  | App.read 1800~App.main;App.decode 2400                   | regressed App.decode App.read
            App.load 3000                  | App.read 1800~App.main;App.read;App.decode 1200          | pass
            App.score 1000                 | App.score 1800                                           | regressed App.score
            ;App.score 1000                | ' 1000'                                                  | pass
            ;java.util.regex.Pattern.match | ''                                                       | pass
            App.parse 500                  | App.parse;java.util.regex.Pattern.match 500              | pass
            App.load                       | App.read                                                 | pass
            App.main                       | App.start                                                | pass
            App.load 3000                  | App.read 4500                                            | regressed App.read
            App.load 3000                  | App.load 1000~App.main;App.load;App.decode 2000          | pass
            App.load 3000                  | App.load 1000~App.main;App.load;App.decode 3500          | regressed App.load
            App.rank;App.score             | App.load;App.score                                       | pass
            App.load 3000                  | App.load 1000                                            | pass
            App.load 3000                  | App.load 3000~App.main;java.util.zip.CRC32.update 1000   | regressed App.main
            """)
    void aSampledRiseNamesTheInnermostOwnFunctionUnlessItsSamplesOnlyMoved(String from, String to, String expected) {
        sampledHistory();
        assertThat(outcome(propose(STACKS.replace(from, to.replace('~', '\n')))))
                .isEqualTo(expected);
    }

    @Test
    void anOptimisationOfMostOfTheRunIsNoRiseOfTheRestAndItsReversalIs() {
        String stacks = "App.main;App.solve;App.a %d\nApp.main;App.solve;App.b %1$d\nApp.main;App.print %d\n";
        IntStream.range(0, 8).forEach(i -> commit(stacks.formatted(4_600, 800 + i)));
        Judgement faster = propose(stacks.formatted(3_200, 800));
        assertThat(faster.findings()).isEmpty();
        assertThat(faster.improvements().stream().map(Change::function)).containsExactly("App.solve");
        assertThat(outcome(propose(stacks.formatted(46_000, 800)))).isEqualTo("regressed App.solve");
    }

    @Test
    void aGarbageCollectorThatFindsFewerIdleCoresMakesNothingSlower() {
        String stacks = "main.main;main.parse %d\nmain.main;main.print %d\nruntime.gcBgMarkWorker %d\n";
        IntStream.range(0, 8).forEach(i -> commit(stacks.formatted(7_900, 200, 1_900 + i)));
        for (int collector : new int[] {700, 3_100}) {
            Judgement check = propose(stacks.formatted(7_900, 200, collector));
            assertThat(check.findings()).isEmpty();
            assertThat(check.improvements().stream().map(Change::function)).doesNotContain("main.parse", "main.main");
        }
        assertThat(outcome(propose(stacks.formatted(18_000, 200, 1_900)))).isEqualTo("regressed main.parse");
    }

    @ParameterizedTest
    @ValueSource(ints = {6_000, 8_400, 9_500})
    void aNewWrapperAroundMostOfTheRunAddsNothing(int wrapped) {
        String stacks = "App.main;%sApp.parse;App.scan %d\nApp.main;App.print %d\n";
        IntStream.range(0, 8).forEach(i -> commit(stacks.formatted("", wrapped + i, 10_000 - wrapped)));
        assertThat(propose(stacks.formatted("App.guard;App.attempt;", wrapped, 10_000 - wrapped))
                        .findings())
                .isEmpty();
    }

    @Test
    void aRunOfAFixedDurationShowsASlowdownInItsShares() {
        sampledHistory();
        String slower =
                "App.main;App.parse 700\nApp.main;App.rank 7200\nApp.main;App.print 1050\nApp.main;App.load 1050\n";
        assertThat(outcome(propose(slower))).startsWith("regressed App.rank");
    }
}
