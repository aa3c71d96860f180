package dev.tripcount.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SameFunctionTest {
    private static Comparison.Side side(String file) {
        return new Comparison.Side(Fixtures.analysed(Fixtures.read(file)), 1);
    }

    /** From entries such as "a/util.c init 50", each on a line of its own. */
    private static String lcov(String... entries) {
        return Stream.of(entries).collect(Collectors.groupingBy(entry -> entry.split(" ")[0])).entrySet().stream()
                .map(file -> {
                    StringBuilder record = new StringBuilder("SF:" + file.getKey() + "\n");
                    for (int i = 0; i < file.getValue().size(); i++) {
                        String[] parts = file.getValue().get(i).split(" ");
                        record.append("FN:%d,%s\nFNDA:%s,%2$s\n".formatted(i + 1, parts[1], parts[2]));
                    }
                    return record + "end_of_record\n";
                })
                .collect(Collectors.joining());
    }

    private static List<String> changes(String base, String head) {
        return new Comparison(side(base), side(head))
                .functions(Basis.WEIGHT).stream()
                        .map(it -> it.functionKey() + " " + it.before() + ">" + it.after())
                        .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            _RNvCs1a2B3c4D5e6_3app3hot                      | _RNvCs9z8Y7x6W5v_3app3hot
            _RNvXs0_Cs1a2B3c4D5e6_3appNtB5_1A3run           | _RNvXs1_Cs9z8Y7x6W5v_3appNtB4_1A3run
            app[0123456789abcdef]::hot                      | app[fedcba987654321]::hot
            a.B$MockitoMock$123456789.get()                 | a.B$MockitoMock$kR3fT9xq.get()
            a.B$MockitoMock$aaaaaaaa$auxiliary$b1B2b3B4.c() | a.B$MockitoMock$cccccccc$auxiliary$d1D2d3D4.c()
            a.B$ByteBuddy$Zx81kQpa.get()                    | a.B$ByteBuddy$0aB9cD8e.get()
            a.B$$EnhancerBySpringCGLIB$$1a2b3c4d.get()      | a.B$$EnhancerBySpringCGLIB$$99ffee00.get()
            jdk.proxy2.$Proxy12.get()                       | jdk.proxy3.$Proxy140.get()
            parse (pkg/app.py:10)                           | parse (pkg/app.py:31)
            """)
    void aGeneratedPartOfANameIsSeenThroughWhateverTheCost(String was, String now) {
        assertThat(changes("main;" + was + " 10\n", "main;" + now + " 90\n")).containsExactly(now + " 10>90");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            _RNvCs1a2B3c4D5e6_3app3hot | _RNvCs1a2B3c4D5e6_3lib3hot
            a.ProxyServer2.get()       | a.ProxyServer3.get()
            sha1                       | sha2
            parse (a.py:10)            | parse (b.py:10)
            main.run.func1             | main.run.func2
            """)
    void whatCannotBeKnownIsNew(String was, String now) {
        assertThat(changes("main;" + was + " 10\nmain;b 900\n", "main;" + now + " 90\nmain;b 900\n"))
                .containsExactly(was + " 10>null", now + " null>90");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            anonymous_%d
            a.B.lambda$main$%d(int)
            a.B$%d.run()
            main.run.func%d
            main.run.func1.%d
            app::main::{closure#%d}
            """)
    void anInsertionRenumbersLaterFunctionsAndARiseBesideItShows(String name) {
        String base = Fixtures.calls(name.formatted(1), 20, name.formatted(2), 5000, name.formatted(3), 300);
        String head = Fixtures.calls(
                name.formatted(1), 1, name.formatted(2), 20, name.formatted(3), 7500, name.formatted(4), 300);
        assertThat(changes(base, head))
                .containsExactly(name.formatted(3) + " 5000>7500", name.formatted(1) + " null>1");
        assertThat(changes(head, base))
                .containsExactly(name.formatted(2) + " 7500>5000", name.formatted(1) + " 1>null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            _ZZ4mainENK%sclEi                      | 3$_8 | 3$_9 | 4$_10 | 4$_11
            _ZZ1giENKUliE%sclEi                    | _    | 0_   | 1_    | 2_
            _ZZ1giENKUlRKSt6vectorIiSaIiEEE%sclES3_ | _    | 0_   | 1_    | 2_
            _RNCNvCs1a2B3c4D5e6_3app4main%sB3_     | 0    | s_0  | s0_0  | s1_0
            """)
    void soDoesOneAmongMangledNames(String name, String first, String second, String third, String fourth) {
        String base =
                Fixtures.calls(name.formatted(first), 20, name.formatted(second), 5000, name.formatted(third), 300);
        String head = Fixtures.calls(
                name.formatted(first),
                1,
                name.formatted(second),
                20,
                name.formatted(third),
                7500,
                name.formatted(fourth),
                300);
        assertThat(changes(base, head))
                .satisfiesExactly(
                        rise -> assertThat(rise).endsWith(" 5000>7500"),
                        added -> assertThat(added).endsWith(" null>1"));
    }

    @Test
    void numbersThatStayAreTrustedEvenIfTheCostsSwap() {
        assertThat(changes(
                        Fixtures.calls("anonymous_1", 100, "anonymous_2", 5000),
                        Fixtures.calls("anonymous_1", 5000, "anonymous_2", 4000)))
                .containsExactly("anonymous_1 100>5000", "anonymous_2 5000>4000");
    }

    @Test
    void twoMethodsOfOneNameStayApartWhenAThirdComesAbove() {
        String two = lcov("a.js run 700", "a.js run 30");
        assertThat(changes(two, lcov("a.js run 2", "a.js run 700", "a.js run 30")))
                .containsExactly("run@a.js#1 null>2");
        assertThat(changes(lcov("a.js run 30"), two)).containsExactly("run@a.js#1 null>700");
    }

    @Test
    void codegenUnitsDoNotCount() {
        String record = ":ir\n%s_ZN3app3hot17h%sE\n7\n1\n%d\n\n";
        assertThat(changes(
                        record.formatted("app.1111111111111111-cgu.0;", "a".repeat(16), 10),
                        record.formatted("app.2222222222222222-cgu.3;", "b".repeat(16), 90)))
                .singleElement()
                .asString()
                .endsWith(" 10>90");
    }

    @Test
    void namesakesStayApartWhereverTheTreeWasBuilt() {
        String base = lcov("/one/a/util.c init 50", "/one/b/util.c init 90", "/one/util.c init 7");
        assertThat(changes(base, lcov("/x/two/a/util.c init 90", "/x/two/b/util.c init 50", "/x/two/util.c init 7")))
                .containsExactly("init@/x/two/a/util.c 50>90", "init@/x/two/b/util.c 90>50");
        assertThat(changes(lcov("/two/b/util.c init 50"), base))
                .containsExactlyInAnyOrder(
                        "init@/one/b/util.c 50>90", "init@/one/a/util.c null>50", "init@/one/util.c null>7");
    }

    @Test
    void shardsThatWereBuiltInTwoFoldersAreOneTree() {
        String tree = lcov("%1$s/a.c f 5", "%1$s/b.c g 6", "%1$s/c.c h 7");
        assertThat(changes(
                        tree.formatted("/w1") + tree.formatted("/w2"), tree.formatted("/w3") + tree.formatted("/w4")))
                .isEmpty();
    }

    @Test
    void aRenamedFileKeepsItsFunctions() {
        assertThat(changes(
                        lcov("old.c f 100", "old.c g 200", "main.c main 1"),
                        lcov("new.c f 100", "new.c g 900", "main.c main 1")))
                .containsExactly("g@new.c 200>900");
    }

    @Test
    void aFunctionsLinesAddUpToItsTotal() {
        assertThat(side("f (a.py:1);g (a.py:8) 30\nf (a.py:2);g (a.py:9) 12\n").functions())
                .extracting(it -> it.key() + " " + it.weight() + " " + it.totalCost())
                .containsExactly("f@a.py 0 42", "g@a.py 42 42");
    }

    @Test
    void weightsSummedUnderOneNameAreSplitAmongItsNamesakes() {
        Comparison.Side run = side(lcov("a/util.c init 50", "b/util.c init 90"));
        Weights summed = new Weights(new String[] {"init@util.c"}, new long[] {140});
        assertThat(new Identity(run).translate(summed, () -> Optional.of(run)).values())
                .containsExactly(50, 90);
        assertThat(Identity.same("init@util.c", "init@a/util.c")).isTrue();
        assertThat(Identity.same("init@b/util.c", "init@a/util.c")).isFalse();
    }

    @Test
    void aCommentAboveTwoBranchesFlipsNeither() throws IOException {
        SiteDiff diff = new SiteDiff(new Comparison(
                side(Files.readString(Path.of("src/test/resources/pairs/comment-base.gcov.json"))),
                side(Files.readString(Path.of("src/test/resources/pairs/comment-added.gcov.json")))));
        assertThat(diff.branches()).isEmpty();
        assertThat(diff.unmatched()).isEmpty();
    }

    private static Comparison.Side branches(String function, int... linesAndTaken) {
        StringBuilder sites = new StringBuilder();
        for (int i = 0; i < linesAndTaken.length; i += 2) {
            sites.append("%s'%s:%d': {'taken_count': %d, 'not_taken_count': %d}"
                    .formatted(
                            i == 0 ? "" : ",",
                            function,
                            linesAndTaken[i],
                            linesAndTaken[i + 1],
                            100 - linesAndTaken[i + 1]));
        }
        return side(
                Fixtures.json("{'functions': {'" + function + "': {'call_count': 1}}, 'branches': {" + sites + "}}"));
    }

    @Test
    void aNewBranchAboveOthersIsTheOnlyOneUnmatched() {
        SiteDiff diff = new SiteDiff(new Comparison(branches("f", 5, 99, 6, 1), branches("f", 5, 50, 6, 99, 7, 1)));
        assertThat(diff.branches())
                .extracting(ShapeChange::message)
                .containsExactly("ran only in the head: 100 times, taken 50%");
        assertThat(diff.unmatched()).extracting(ShapeChange::location).containsExactly("f:5");
    }

    @Test
    void aFlipShowsThroughAShiftAndANewNumber() {
        SiteDiff diff = new SiteDiff(
                new Comparison(branches("anonymous_1", 5, 99, 6, 1), branches("anonymous_2", 6, 99, 7, 99)));
        assertThat(diff.branches()).extracting(ShapeChange::location).containsExactly("anonymous_2:7");
    }
}
